//! Asks the validators about a case.

use super::jury::Call;
use super::protocol::{self, ICPC_ACCEPTED};
use super::test::Test;
use super::{Judge, JudgeError};
use crate::error::{CaseError, Error};
use crate::files::made;
use crate::settings::{JuryProgram, Protocol};

impl Judge {
    /// Fails the case unless every validator accepts it.
    pub fn validate(&self, test: &Test) -> Result<(), JudgeError> {
        for validator in &test.settings.validators {
            let mut call = self.call("validator", &validator.source, test.settings)?;
            call.offer(&validator.files)?;
            for word in &validator.arguments {
                match word.as_str() {
                    JuryProgram::CASE_FILE => call.file("input.txt", &test.input)?,
                    word => call.word(word),
                }
            }
            let ended = self.finish(&call, &test.input)?;
            let is_icpc = validator.protocol == Protocol::Icpc;
            let failure = match call.exit_code(&ended) {
                Ok(code) if code == if is_icpc { ICPC_ACCEPTED } else { 0 } => continue,
                Ok(ICPC_ACCEPTED) => {
                    "ended with exit code 42, as one for --protocol icpc does".to_owned()
                }
                Ok(0) => "ended with exit code 0, not 42".to_owned(),
                Ok(code) => match protocol::cut(&Call::message_of(&ended)) {
                    nothing if nothing.is_empty() => {
                        format!("refuses this case, with exit code {code}")
                    }
                    said => format!("refuses this case: {said}"),
                },
                Err(failure) => format!("refuses this case, or {failure}"),
            };
            return Err(CaseError::new(&test.path, call.blame(&failure)).into());
        }
        Ok(())
    }

    /// The same for a case that will come again. The cache keeps an acceptance, and never a refusal.
    pub fn validate_once(&self, test: &Test) -> Result<(), JudgeError> {
        let settings = test.settings;
        if settings.validators.is_empty() {
            return Ok(());
        }
        let validators = settings
            .validators
            .iter()
            .map(|it| self.describe("validator", it, settings));
        let validators = validators.collect::<Result<Vec<_>, Error>>()?;
        let input = test
            .input
            .digest()
            .map_err(|cause| CaseError::new(&test.path, cause))?;
        let key = blake3::hash(format!("valid {input} {validators:?}").as_bytes());
        if made::digest_for(key).is_none() {
            self.validate(test)?;
            // A cache that cannot be written only costs time.
            let _ = made::record(key, input);
        }
        Ok(())
    }
}
