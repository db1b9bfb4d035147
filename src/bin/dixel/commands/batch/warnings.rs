//! A job's warnings as text for its receipt, so that a batch shows them whether it compiles the job or not.

use dixel::Explanation;
use serde::Deserialize;

use crate::support::{Label, Location, Message, table};

/// The fields of a message's JSON that make a warning.
#[derive(Deserialize)]
struct Stored {
    code: String,
    message: String,
    file: Option<String>,
    location: Option<Location>,
    labels: Vec<Label>,
    notes: Vec<String>,
    help: String,
}

pub fn write(warnings: &[Message]) -> String {
    serde_json::to_string(&warnings.iter().map(|warning| &**warning).collect::<Vec<_>>()).expect("its keys are strings")
}

pub fn read(text: &str) -> Option<Vec<Message>> {
    serde_json::from_str::<Vec<Stored>>(text).ok()?.into_iter().map(Stored::into_message).collect()
}

impl Stored {
    fn into_message(self) -> Option<Message> {
        let of_library = Explanation::diagnostics().chain(Explanation::rules()).map(|known| known.code);
        let code =
            of_library.chain(table::EXPLANATIONS.iter().map(|known| known.code)).find(|&code| code == self.code)?;
        let mut warning = Message::error(code, self.message, self.help).into_warning();
        warning.file = self.file;
        warning.location = self.location;
        warning.labels = self.labels;
        warning.notes = self.notes;
        Some(warning)
    }
}
