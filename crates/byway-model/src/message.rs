//! Messages that name options as values, so that the command and Python each spell them their way.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An option that a user can give. Each is the command's option of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the manual describes each")]
#[non_exhaustive]
pub enum Setting {
    Capacity,
    Close,
    Comment,
    Congestion,
    Crs,
    Decay,
    Decimal,
    Delimiter,
    Demand,
    Directed,
    Direction,
    Encoding,
    Format,
    Gap,
    GroupBy,
    Header,
    Hops,
    InputFormat,
    JoinCrossings,
    JoinWithin,
    LargestComponent,
    Layer,
    MaxNodes,
    MaxSnap,
    MaxStates,
    Nearest,
    NoHeader,
    NoTurns,
    Nodes,
    Profile,
    Rank,
    Sample,
    Scenario,
    ScenarioColumn,
    Scenarios,
    Size,
    Snap,
    Sheet,
    SourceColumn,
    Speed,
    Split,
    StrandedCost,
    TargetColumn,
    Together,
    Turns,
    Undirected,
    Unit,
    Weight,
    WithoutLink,
    WithoutNode,
    Zones,
}

impl Setting {
    /// Its words in lower case, with `separator` between them.
    pub fn name(self, separator: &str) -> String {
        let spaced = |(index, letter): (usize, char)| {
            let gap = if index > 0 && letter.is_uppercase() { separator } else { "" };
            gap.chars().chain(letter.to_lowercase())
        };
        format!("{self:?}").char_indices().flat_map(spaced).collect()
    }
}

/// The last field of a set of options. Callers cannot name it, so they write
/// `..Default::default()`, and their code still builds when options are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reserved(());

/// Words for a user, among which options may stand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Part {
    Text(String),
    Setting(Setting, Option<String>),
}

/// What can stand in a [`Message`]: anything displayed, a [`Setting`], or one with a value.
pub trait Piece {
    /// Adds itself to the end of `message`.
    fn add_to(&self, message: &mut Message);
}

impl<T: fmt::Display + ?Sized> Piece for T {
    fn add_to(&self, message: &mut Message) {
        message.0.push(Part::Text(self.to_string()));
    }
}

impl Piece for Setting {
    fn add_to(&self, message: &mut Message) {
        message.0.push(Part::Setting(*self, None));
    }
}

impl Piece for Message {
    fn add_to(&self, message: &mut Message) {
        message.0.extend_from_slice(&self.0);
    }
}

impl Setting {
    /// The option with this value.
    pub fn of(self, value: impl ToString) -> Message {
        Message(vec![Part::Setting(self, Some(value.to_string()))])
    }
}

impl Message {
    /// `template`, with one of `pieces` in place of each `{}`. See [`message!`](crate::message).
    pub fn fill(template: &'static str, pieces: &[&dyn Piece]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), pieces.len(), "{template}");
        let mut message = Self::default();
        for (index, text) in template.split("{}").enumerate() {
            text.add_to(&mut message);
            pieces.get(index).into_iter().for_each(|piece| piece.add_to(&mut message));
        }
        message
    }

    /// The options that it names.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0
            .iter()
            .filter_map(|part| if let Part::Setting(it, _) = part { Some(*it) } else { None })
    }

    /// The text, with each option and its value as `spelling` gives them.
    pub fn spell(&self, spelling: impl Fn(Setting, Option<&str>) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting, value) => spelling(*setting, value.as_deref()),
        };
        self.0.iter().map(text).collect()
    }

    /// The text, with options as the command has them.
    pub fn for_command(&self) -> String {
        self.spell(|setting, value| match value {
            None => format!("--{}", setting.name("-")),
            Some(value @ ("" | "#" | "%")) => format!("--{} '{value}'", setting.name("-")),
            Some(value) => format!("--{} {value}", setting.name("-")),
        })
    }
}

/// A [`Message`] from a template and a [`Piece`] for each `{}`. Bare names of settings are in scope.
#[macro_export]
macro_rules! message {
    ($template:literal $(, $piece:expr)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::Setting::*;
        $crate::Message::fill($template, &[$(&$piece),*])
    }};
}
