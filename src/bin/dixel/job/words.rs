//! Splits a line of a job file into words.
//!
//! Quotes and comments are a POSIX shell's. A backslash is not, since Windows paths must need no quotes: it escapes only
//! a blank, a quote or another backslash, and stands for itself before anything else.
//!
//! ```text
//! 'my scene.wgsl' -o my\ scene.dxil   # two words with a space in each
//! node_modules\@scope\a.wgsl          # one word, as it is
//! ```

use std::iter::Peekable;
use std::str::Chars;

const BLANKS: [char; 2] = [' ', '\t'];
const ESCAPED_OUTSIDE_QUOTES: [char; 5] = [' ', '\t', '\'', '"', '\\'];
const ESCAPED_IN_DOUBLE_QUOTES: [char; 2] = ['"', '\\'];

pub struct Split {
    pub words: Vec<String>,
    /// The positions of those that end inside quotes.
    pub quoted: Vec<usize>,
    /// False if the line ends inside quotes, or with the lone backslash that continues a line in a shell.
    pub is_complete: bool,
}

pub fn split(line: &str) -> Split {
    let mut rest = line.chars().peekable();
    let mut words = Vec::with_capacity(16);
    let mut word = String::with_capacity(line.len());
    let mut quoted = Vec::new();
    let mut is_complete = true;
    while let Some(&first) = rest.peek() {
        match first {
            '#' => break,
            _ if BLANKS.contains(&first) => drop(rest.next()),
            _ => {
                let is_continuation = rest.clone().eq(['\\']);
                word.clear();
                let end = read_word(&mut rest, &mut word);
                is_complete = end != End::OpenQuote && !is_continuation;
                quoted.extend((end == End::Quoted).then_some(words.len()));
                words.push(word.clone());
            }
        }
    }
    Split { words, quoted, is_complete }
}

#[derive(PartialEq)]
enum End {
    Bare,
    Quoted,
    OpenQuote,
}

fn read_word(rest: &mut Peekable<Chars>, word: &mut String) -> End {
    let mut open_quote = None;
    let mut last_quote_at = None;
    while let Some(character) = rest.next() {
        match (open_quote, character) {
            (None, _) if BLANKS.contains(&character) => break,
            (None, '\'' | '"') => open_quote = Some(character),
            (Some(quote), _) if character == quote => last_quote_at = open_quote.take().map(|_| word.len()),
            (None, '\\') => read_backslash(rest, word, &ESCAPED_OUTSIDE_QUOTES),
            (Some('"'), '\\') => read_backslash(rest, word, &ESCAPED_IN_DOUBLE_QUOTES),
            _ => word.push(character),
        }
    }
    match open_quote {
        Some(_) => End::OpenQuote,
        None if last_quote_at == Some(word.len()) => End::Quoted,
        None => End::Bare,
    }
}

fn read_backslash(rest: &mut Peekable<Chars>, word: &mut String, escapable: &[char]) {
    match rest.next_if(|next| escapable.contains(next)) {
        // The two of `\\server\share` are both meant.
        Some('\\') if is_before_a_path(word) => word.push_str(r"\\"),
        Some(escaped) => word.push(escaped),
        None => word.push('\\'),
    }
}

/// Whether a path would start after this much of a word: nothing, or a flag that is joined to its value.
fn is_before_a_path(word: &str) -> bool {
    matches!(word, "" | "-o" | "-I" | "-Fo" | "-Fd" | "-MF") || word.starts_with("--") && word.ends_with('=')
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quoting_is_a_shells() {
        let line = split(r#"'a b' "c\"d" e\ f 'g'\''h' i\\j '' k#l "m\ n" \"o # comment'"#);
        assert_eq!(line.words, ["a b", "c\"d", "e f", "g'h", r"i\j", "", "k#l", r"m\ n", "\"o"]);
        assert!(line.is_complete);
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let names = ('!'..='~').filter(|first| !r#"'"\"#.contains(*first)).map(|first| format!(r"C:\{first}a\b"));
        let others = [r"..\_é\😀", r"\\host\share", r"\\?\C:\a", r"-I\\host\a", r"--layout=\\host\a", r"C:\end\"];
        for path in names.chain(others.map(String::from)) {
            assert_eq!(split(&path).words, [&*path]);
            assert_eq!(split(&format!("'{path}'")).words, [&*path]);
            assert_eq!(split(&format!("\"{path}x y\"")).words, [format!("{path}x y")]);
        }
    }

    #[test]
    fn unfinished_lines_are_refused() {
        assert_eq!(["'a", r#""a\""#, r"a \"].map(|line| split(line).is_complete), [false; 3]);
    }
}
