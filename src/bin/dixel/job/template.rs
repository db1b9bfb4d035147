//! The words of a line with lists in them, and the words of each job that they stand for.
//!
//! ```text
//! k.hlsl -D A={1,2} -o k{A}.dxil    is    k.hlsl -D A=1 -o k1.dxil    and    k.hlsl -D A=2 -o k2.dxil
//! ```
//!
//! Braces are also C's initialiser, as in `-D WEIGHTS={1,2}`. So they make a list only if another word of the line, which
//! is no definition, has `{NAME}`. Without that, all its jobs would write one file anyway. Quotes decide nothing there,
//! since a script that writes a job file quotes every brace.

use std::borrow::Cow;

use dixel::batch::{Permutation, Permutations};
use hashbrown::{HashMap, HashSet};

use super::words::Split;
use crate::support::table::{ListAsText, UnknownPlaceholder, UnnamedList};
use crate::support::{Message, Result};

/// The flags whose value is the next word, and the starts of a word that has it joined. The longer start comes first.
const DEFINE: Spellings = Spellings { apart: &["-D", "/D", "--define"], joined: &["-D=", "-D", "/D", "--define="] };
const OVERRIDE: Spellings = Spellings { apart: &["--override"], joined: &["--override="] };

struct Spellings {
    apart: &'static [&'static str],
    joined: &'static [&'static str],
}

pub struct Template {
    words: Vec<String>,
    /// The words that differ between the jobs. There are none without a list.
    slots: Vec<Slot>,
    pub permutations: Permutations,
    pub warnings: Vec<Message>,
}

struct Slot {
    word: usize,
    /// For a list, its name and the bytes of the word before it. Otherwise the word has placeholders.
    list: Option<(String, usize)>,
}

/// `NAME=VALUE` after `-D` or `--override`.
struct Definition<'a> {
    word: usize,
    name: &'a str,
    value: &'a str,
    is_override: bool,
}

impl Template {
    pub fn new(mut line: Split) -> Result<Self> {
        let permutations = Permutations::default();
        let mut template = Self { words: Vec::new(), slots: Vec::new(), permutations, warnings: Vec::new() };
        if line.words.iter().any(|word| word.ends_with('}')) {
            line = with_whole_lists(line);
            template.find_lists(&line.words, &line.quoted)?;
        }
        Ok(Self { words: line.words, ..template })
    }

    pub fn has_lists(&self) -> bool {
        !self.slots.is_empty()
    }

    /// No job's words have more bytes than this.
    pub fn most_bytes(&self) -> usize {
        let longest =
            self.slots.iter().filter(|slot| slot.list.is_some()).map(|slot| self.words[slot.word].len()).max();
        let placeholders = self.slots.iter().filter(|slot| slot.list.is_none());
        let placeholders: usize = placeholders.map(|slot| placeholders_in(&self.words[slot.word]).count()).sum();
        let fixed: usize = self.words.iter().map(|word| word.len() + 1).sum();
        placeholders.saturating_mul(longest.unwrap_or(0)).saturating_add(fixed)
    }

    /// Those of one permutation, or else as they stand.
    pub fn words(&self, permutation: Option<Permutation>) -> Cow<'_, [String]> {
        let mut words = Cow::from(&self.words);
        let Some(permutation) = permutation else { return words };
        for Slot { word, list } in &self.slots {
            let text = &self.words[*word];
            words.to_mut()[*word] = match list {
                Some((name, start)) => [&text[..*start]].into_iter().chain(permutation.value(name)).collect(),
                None => permutation.fill(text),
            };
        }
        words
    }

    fn find_lists(&mut self, words: &[String], quoted: &[usize]) -> Result<()> {
        let definitions: Vec<_> = (0..words.len()).filter_map(|word| Definition::at(words, word)).collect();
        let is_definition = |word: &usize| definitions.binary_search_by_key(word, |it| it.word).is_ok();
        let others = || (0..words.len()).filter(|word| !is_definition(word));
        let named: HashSet<&str> = others().flat_map(|word| placeholders_in(&words[word])).collect();
        let has_list = definitions.iter().any(|it| named.contains(it.name) && it.list().is_some());

        for definition @ &Definition { word, name, value, is_override } in &definitions {
            let list = definition.list();
            if has_list && named.contains(name) {
                // Beside a list, a placeholder may also name a definition with one value.
                self.permutations.add(name, list.unwrap_or_else(|| vec![value]))?;
                self.slots.push(Slot { word, list: Some((name.into(), words[word].len() - value.len())) });
            } else if let Some(values) = list.filter(|_| is_override || quoted.binary_search(&word).is_err()) {
                if has_list || is_override {
                    return Err(UnnamedList { name: name.into() }.into());
                }
                let warning = || Message::from(ListAsText { name: name.into() }).into_warning();
                self.warnings.extend((values.len() > 1).then(warning));
            }
        }
        let first: HashMap<_, _> = self.permutations.iter().take(1).flat_map(Permutation::values).collect();
        for word in others().filter(|&word| placeholders_in(&words[word]).any(|name| first.contains_key(name))) {
            if let Some(name) = placeholders_in(&words[word]).find(|name| !first.contains_key(name)) {
                return Err(UnknownPlaceholder { name: name.into() }.into());
            }
            self.slots.push(Slot { word, list: None });
        }
        Ok(())
    }
}

/// Joins the words into which blanks have cut a list, as in `-D A={1, 2}`.
fn with_whole_lists(Split { words, quoted, is_complete }: Split) -> Split {
    let mut line = Split { words: Vec::new(), quoted: Vec::new(), is_complete };
    let mut first = 0;
    while first < words.len() {
        let last = end_of_list(&words, first).unwrap_or(first);
        line.quoted.extend(quoted.binary_search(&last).is_ok().then_some(line.words.len()));
        line.words.push(words[first..=last].join(" "));
        first = last + 1;
    }
    line
}

/// The word that closes the braces of a definition at `first`. A flag before that shows that they are no list.
fn end_of_list(words: &[String], first: usize) -> Option<usize> {
    Definition::at(words, first).filter(|definition| definition.value.starts_with('{'))?;
    let is_flag = |word: &str| word.starts_with(['-', '/']) && !word[1..].starts_with(|it: char| it.is_ascii_digit());
    let mut open = 0;
    (first..words.len()).take_while(|&at| at == first || !is_flag(&words[at])).find(|&at| {
        open += words[at].matches('{').count() as isize - words[at].matches('}').count() as isize;
        open <= 0
    })
}

/// The names in braces. A folder such as `{6B29FC40-CA47}` is none.
fn placeholders_in(word: &str) -> impl Iterator<Item = &str> {
    word.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0)).filter(|name| is_name(name))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii())
}

impl Spellings {
    /// The flag's value, if the word at `position` is that or ends with it.
    fn value<'a>(&self, words: &'a [String], position: usize) -> Option<&'a str> {
        let word = words[position].as_str();
        let is_apart = words[..position].last().is_some_and(|before| self.apart.contains(&before.as_str()));
        if is_apart { Some(word) } else { self.joined.iter().find_map(|start| word.strip_prefix(start)) }
    }
}

impl<'a> Definition<'a> {
    fn at(words: &'a [String], word: usize) -> Option<Self> {
        let overridden = OVERRIDE.value(words, word);
        let (name, value) = overridden.or_else(|| DEFINE.value(words, word))?.split_once('=')?;
        // A macro may have parameters.
        let name = name.split('(').next().filter(|name| is_name(name))?;
        Some(Self { word, name, value, is_override: overridden.is_some() })
    }

    /// The values between its braces. A comma in further brackets, or in a string, parts none.
    fn list(&self) -> Option<Vec<&'a str>> {
        let inner = self.value.strip_prefix('{')?.strip_suffix('}')?;
        let mut depth = 0;
        let mut is_in_string = false;
        let is_separator = |letter| {
            match letter {
                '"' => is_in_string = !is_in_string,
                '(' | '[' | '{' if !is_in_string => depth += 1,
                ')' | ']' | '}' if !is_in_string => depth -= 1,
                _ => {}
            }
            letter == ',' && depth == 0 && !is_in_string
        };
        Some(if inner.trim().is_empty() { Vec::new() } else { inner.split(is_separator).map(str::trim).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::Template;
    use crate::job::words::split;

    fn jobs(line: &str) -> Vec<String> {
        let template = Template::new(split(line)).unwrap();
        template.permutations.iter().map(|permutation| template.words(Some(permutation)).join(" ")).collect()
    }

    #[test]
    fn each_spelling_of_a_definition_takes_a_list() {
        for flag in ["-D ", "-D", "-D=", "/D ", "/D", "--define ", "--define=", "--override ", "--override="] {
            assert_eq!(jobs(&format!("{flag}A={{1,2}} {{A}}")), [format!("{flag}A=1 1"), format!("{flag}A=2 2")]);
        }
    }

    #[test]
    fn only_outer_commas_part_values() {
        let expected = [r#"-D A=f(1, 2) f(1, 2)"#, r#"-D A= "#, r#"-D A="a,b" "a,b""#, "-D A={3,4} {3,4}"];
        assert_eq!(jobs(r#"-D 'A={f(1, 2), , "a,b",{3,4}}' '{A}'"#), expected);
    }

    #[test]
    fn a_list_may_have_blanks() {
        assert_eq!(jobs("-D A={ 1, -2 , f(3, 4) } {A}"), ["-D A=1 1", "-D A=-2 -2", "-D A=f(3, 4) f(3, 4)"]);
        let apart = Template::new(split("-D OPEN={ a.hlsl -D CLOSE=}")).unwrap();
        assert_eq!(apart.words(None).len(), 5);
    }

    #[test]
    fn other_braces_stay() {
        assert_eq!(jobs("-D A={1,2} -D B={A} -o {0-1}/{C}"), ["-D A={1,2} -D B={A} -o {0-1}/{C}"]);
        assert_eq!(jobs("-D A=1 -o {A}"), ["-D A=1 -o {A}"]);
        assert_eq!(
            jobs("{x} -D A={1} -D 'W={A}' -D C=3 -o {0-1}/{{A}}{C}"),
            ["{x} -D A=1 -D W={A} -D C=3 -o {0-1}/{1}3"]
        );
    }
}
