//! What judging adds to the cost of starting a program.

use std::process::{Command, Stdio};

use crate::folders::write_cases;
use crate::measure::{gridjudge, output, peer, race, row, share};

pub(crate) fn run() {
    let Some(program) = peer("JUDGED_PEER") else {
        return;
    };
    write_cases(0..1000, "cases");
    let half =
        |digits| format!("for f in cases/*[{digits}].in; do {program} < $f > /dev/null; done");
    let script = format!("{} & {}; wait", half("0-4"), half("5-9"));
    let mut loops = || _ = output(Command::new("sh").args(["-c", &script]));
    let name = "two shell loops that only start it";

    let [ours, floor] = race(
        9,
        [
            &mut || _ = gridjudge(&format!("check -j 2 -- {program}")),
            &mut loops,
        ],
    );
    row(
        "Judging a peer on 1,000 cases, `-j 2`",
        ours,
        Some((name, floor)),
        &share(ours, floor),
    );

    if let Some(oj) = peer("OJ") {
        let script = format!("{oj} test -j2 -d cases -c '{program}' > /dev/null 2>&1");
        let mut oj = || {
            _ = output(
                Command::new("sh")
                    .args(["-c", &script])
                    .stdin(Stdio::null()),
            )
        };
        let [theirs, floor] = race(3, [&mut oj, &mut loops]);
        row(
            "The same by `oj test -j2`",
            theirs,
            Some((name, floor)),
            &share(theirs, floor),
        );
    }
}
