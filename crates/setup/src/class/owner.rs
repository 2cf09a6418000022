//! What a download says about whoever handed something in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CourseSystem {
    Moodle,
    Canvas,
    /// The files of a quiz, for which Canvas takes no feedback as a zip.
    CanvasQuiz,
    Blackboard,
    Brightspace,
}

/// It is empty for a plain file or folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    pub(crate) system: Option<CourseSystem>,
    /// The system's own number for the student or the group, or on Blackboard the user's name.
    pub id: String,
    /// On Blackboard, what was taken for the assignment's name. If all users' names start alike, as
    /// with `s_`, that is in here too.
    #[serde(skip)]
    pub(crate) before_id: String,
    /// As the system writes it.
    pub name: String,
    pub is_late: bool,
    /// The name in an uploaded zip by which the system hands a page to this student.
    pub feedback_name: Option<String>,
}
