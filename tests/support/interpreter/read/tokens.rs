//! Splits a line of a listing into words and punctuation.

use crate::interpreter::Result;

/// What is left to read of one line.
#[derive(Clone)]
pub struct Tokens<'a> {
    /// Last first, so that the next one pops off.
    rest: Vec<&'a str>,
    /// All after the first `;` that is not in a string.
    pub comment: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut tokens = Vec::new();
        let mut text = line.trim_start();
        while !text.is_empty() && !text.starts_with(';') {
            let (token, after) = text.split_at(token_length(text));
            tokens.push(token);
            text = after.trim_start();
        }
        tokens.reverse();
        Self { rest: tokens, comment: text.trim_start_matches(';') }
    }

    /// The next token, which is empty at the end of the line.
    pub fn peek(&self) -> &'a str {
        self.rest.last().copied().unwrap_or_default()
    }

    pub fn take(&mut self) -> Result<&'a str> {
        self.rest.pop().ok_or_else(|| "the line ends early".to_owned())
    }

    /// Takes the next token if it is `token`.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.pop_if(|next| *next == token).is_some()
    }

    /// Takes as many tokens as are among `words`.
    pub fn eat_all(&mut self, words: &[&str]) -> Vec<&'a str> {
        std::iter::from_fn(|| self.rest.pop_if(|next| words.contains(next))).collect()
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(format!("expected `{token}`, found `{}`", self.peek())) }
    }

    pub fn integer(&mut self) -> Result<i64> {
        let token = self.take()?;
        token.parse().map_err(|_| format!("expected an integer, found `{token}`"))
    }

    /// Reads `addrspace(N)`, if it is there.
    pub fn address_space(&mut self) -> Result<i64> {
        if !self.eat("addrspace") {
            return Ok(0);
        }
        self.expect("(")?;
        let space = self.integer()?;
        self.expect(")")?;
        Ok(space)
    }

    /// Reads items with commas between them, and the `closer` after the last.
    pub fn list<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Takes the tokens up to the next comma or closing bracket that is not inside brackets.
    pub fn take_item(&mut self) -> Result<Tokens<'a>> {
        let mut taken = Vec::new();
        let mut depth = 0;
        loop {
            match self.peek() {
                "," | ")" | "]" | "}" | ">" if depth == 0 => break,
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" => depth -= 1,
                _ => {}
            }
            taken.push(self.take()?);
        }
        taken.reverse();
        Ok(Tokens { rest: taken, comment: "" })
    }

    /// The last token of the line, which is empty if none is left.
    pub fn last(&self) -> &'a str {
        self.rest.first().copied().unwrap_or_default()
    }
}

/// A word runs to the next space or punctuation mark that is not between quotes, as in `%"class.Buffer<float>"`.
fn token_length(text: &str) -> usize {
    let mut is_quoted = false;
    let ends_word = |character: char| {
        is_quoted ^= character == '"';
        !is_quoted && (character.is_whitespace() || "()[]{}<>,*=:;".contains(character))
    };
    text.find(ends_word).unwrap_or(text.len()).max(1)
}
