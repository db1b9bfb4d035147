//! Declarations of templates. Only their outline is read here: the parameters, the name, and the patterns from which
//! arguments are deduced. The rest is skipped until `instance` needs it.

use super::Parser;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::check::{BindingId, Entity, Pattern, Site, Template, TemplateId, TemplateKind, TemplateParameter};
use crate::hlsl::{HlslVersion, Symbol, Token, TokenKind};

impl Parser<'_> {
    pub(super) fn template_declaration(&mut self) -> Result<()> {
        self.needs_version(HlslVersion::V2021, "a template")?;
        let keyword = self.advance();
        if self.kind() != TokenKind::Less {
            // An explicit instantiation, which only a library would need.
            return self.skip_to_end().map(drop);
        }
        let template = Template::new(self.template_parameters()?, keyword, self.check.scopes.current);
        match self.symbol() {
            Symbol::STRUCT | Symbol::CLASS
                if self.ahead(2).kind != TokenKind::Word || self.ahead(2).symbol == Symbol::FINAL =>
            {
                self.struct_template(template)
            }
            Symbol::USING => self.alias_template(template),
            _ if template.parameters.is_empty() => self.function_specialisation(template),
            _ => self.function_template(template),
        }
    }

    fn template_parameters(&mut self) -> Result<Vec<TemplateParameter>> {
        self.advance();
        let mut parameters = Vec::new();
        while !self.at_closing_angle() {
            if !parameters.is_empty() {
                self.expect(TokenKind::Comma)?;
            }
            self.check_depth(parameters.len() as u32)?;
            if self.symbol() == Symbol::TEMPLATE {
                return Err(UnsupportedHlsl { what: "a template as a template's parameter".to_owned() }
                    .at(self.cursor.token.at));
            }
            let is_type = matches!(self.symbol(), Symbol::TYPENAME | Symbol::CLASS)
                && !(self.ahead(1).kind == TokenKind::Word
                    && matches!(self.ahead(2).kind, TokenKind::Less | TokenKind::ColonColon));
            let value_type = (!is_type).then_some(self.cursor.index);
            match is_type {
                true => _ = self.advance(),
                false => _ = self.type_pattern(&parameters)?,
            }
            let name = if self.is_identifier() { self.advance() } else { self.unnamed() };
            let default = self.eat(TokenKind::Equal).then_some(self.cursor.index);
            if default.is_some() {
                self.argument_pattern(&parameters)?;
            }
            parameters.push(TemplateParameter { name, value_type, default });
        }
        self.close_angle()?;
        Ok(parameters)
    }

    /// Skips past a semicolon or a body, and says whether it was a body.
    fn skip_to_end(&mut self) -> Result<bool> {
        loop {
            match self.kind() {
                TokenKind::OpenBrace => return self.skip_group().map(|()| true),
                TokenKind::OpenParen => self.skip_group()?,
                TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::End => {
                    return self.expect(TokenKind::Semicolon).map(|_| false);
                }
                _ => _ = self.advance(),
            }
        }
    }

    fn struct_template(&mut self, mut template: Template) -> Result<()> {
        self.advance();
        template.name = self.identifier()?;
        template.start = self.cursor.index;
        let is_specialisation = self.kind() == TokenKind::Less;
        if is_specialisation {
            template.patterns = self.argument_patterns(&template.parameters)?;
        }
        template.is_defined = self.skip_to_end()?;
        if template.is_defined {
            self.expect(TokenKind::Semicolon)?;
        }
        self.declare_or_specialise(template, is_specialisation)
    }

    fn declare_or_specialise(&mut self, template: Template, is_specialisation: bool) -> Result<()> {
        if !is_specialisation {
            return self.check.declare_template(template);
        }
        let name = template.name;
        let found = self.check.find(name.symbol, |_| true).map(|(_, binding)| self.check.scopes[binding].entity);
        let Some(Entity::TypeTemplate(primary)) = found else { return Err(self.not_a_template(name)) };
        if self.check.templates[primary].kind != template.kind {
            return Err(self.not_a_template(name));
        }
        if template.is_defined {
            let specialisation = self.check.templates.push(template);
            self.check.templates[primary].specialisations.push(specialisation);
        }
        Ok(())
    }

    #[cold]
    fn not_a_template(&self, name: Token) -> crate::diagnostic::Diagnostic {
        BadTemplateArguments { name: self.check.text(name.symbol), cause: "no such template is declared to specialise" }
            .at(name.at)
    }

    fn alias_template(&mut self, template: Template) -> Result<()> {
        self.advance();
        let name = self.identifier()?;
        self.expect(TokenKind::Equal)?;
        let start = self.cursor.index;
        self.skip_to_end()?;
        self.check.declare_template(Template { kind: TemplateKind::Alias, name, start, is_defined: true, ..template })
    }

    fn function_template(&mut self, template: Template) -> Result<()> {
        let start = self.cursor.index;
        self.skip_brackets()?;
        self.type_pattern(&template.parameters)?;
        let name = self.function_name()?;
        if !self.eat(TokenKind::OpenParen) {
            return self.constant_or_member_template(Template {
                name,
                head: start,
                start: self.cursor.index,
                ..template
            });
        }
        let mut patterns = Vec::new();
        self.comma_list(TokenKind::CloseParen, |parser| {
            parser.skip_brackets()?;
            let element = parser.type_pattern(&template.parameters)?;
            if parser.is_identifier() {
                parser.advance();
            }
            patterns.push(parser.dimension_patterns(element, &template.parameters)?);
            parser.skip_argument(&template.parameters, false)
        })?;
        let is_defined = self.skip_to_end()?;
        self.check.declare_template(Template {
            kind: TemplateKind::Function,
            name,
            start,
            patterns,
            is_defined,
            ..template
        })
    }

    /// What follows a name that is no function's: that of a constant, or of the struct that a member belongs to.
    fn constant_or_member_template(&mut self, mut template: Template) -> Result<()> {
        let has_arguments = self.kind() == TokenKind::Less;
        if has_arguments {
            template.patterns = self.argument_patterns(&template.parameters)?;
        }
        match self.kind() {
            TokenKind::ColonColon if has_arguments => self.outer_member_template(&template),
            TokenKind::ColonColon => {
                Err(UnsupportedHlsl { what: "a template with a qualified name".to_owned() }.at(template.name.at))
            }
            _ => {
                self.skip_to_end()?;
                let constant = Template { kind: TemplateKind::Constant, is_defined: true, ..template };
                self.declare_or_specialise(constant, has_arguments)
            }
        }
    }

    /// The rest of `template <typename T> T Pair<T>::sum() { … }`, from the colons on. The member is read where
    /// an instance's own members are, so it must give the parameters the names that they have there.
    fn outer_member_template(&mut self, member: &Template) -> Result<()> {
        let scopes = &self.check.scopes;
        let found = scopes.own(member.scope, member.name.symbol).map(|binding| scopes[binding].entity);
        let Some(Entity::TypeTemplate(owner)) = found else { return Err(self.not_a_template(member.name)) };
        let names = |template: &Template| template.parameters.iter().map(|each| each.name.symbol).collect::<Vec<_>>();
        let is_alike = names(member) == names(&self.check.templates[owner])
            && member.patterns.iter().cloned().eq((0..member.parameters.len()).map(Pattern::Parameter));
        self.skip_to_end()?;
        if !is_alike {
            let what = "a template's member outside its struct, with other parameters than the struct's".to_owned();
            return Err(UnsupportedHlsl { what }.at(member.name.at));
        }
        self.add_outer_member(owner, member.head)
    }

    fn skip_brackets(&mut self) -> Result<()> {
        while self.kind() == TokenKind::OpenBracket {
            self.skip_group()?;
        }
        Ok(())
    }

    /// What follows `template<>` for a function: an ordinary one, which takes the place of an instance.
    fn function_specialisation(&mut self, template: Template) -> Result<()> {
        let start = self.cursor;
        let (attributes, result) = self.function_head()?;
        let (owner, name) = self.declared_name(Site::Global(None))?;
        let arguments = self.template_arguments()?.unwrap_or_default().all.to_vec();
        if self.kind() != TokenKind::OpenParen {
            // It is a constant's.
            self.cursor = start;
            return self.function_template(template);
        }
        let scope = owner.unwrap_or(self.check.scopes.current);
        let function = self.in_scope(scope, |parser| parser.function(result, name, attributes))?;
        let scopes = &self.check.scopes;
        let template_of = |binding: BindingId| {
            if let Entity::FunctionTemplate(template) = scopes[binding].entity { Some(template) } else { None }
        };
        let templates: Vec<TemplateId> = scopes.chain(scopes.own(scope, name.symbol)).filter_map(template_of).collect();
        if templates.is_empty() {
            return Err(self.not_a_template(name));
        }
        if !self.check.has_body(function) {
            return self.expect(TokenKind::Semicolon).map(drop);
        }
        for template in templates {
            self.check.templates[template].replacements.push((arguments.clone(), function));
        }
        Ok(())
    }

    /// A type without dimensions, or the name that starts a constant.
    fn type_pattern(&mut self, parameters: &[TemplateParameter]) -> Result<Pattern> {
        self.modifiers();
        if self.eat_word(Symbol::UNSIGNED) && self.ahead(1).kind != TokenKind::Word {
            return Ok(Pattern::Other);
        }
        _ = self.eat_word(Symbol::TYPENAME) || self.eat_word(Symbol::STRUCT);
        self.eat(TokenKind::ColonColon);
        let mut is_qualified = false;
        let mut depends = false;
        while self.kind() == TokenKind::Word {
            let word = self.symbol();
            let position =
                parameters.iter().position(|parameter| parameter.name.symbol == word).filter(|_| !is_qualified);
            let opens = self.opens_angle(parameters);
            self.advance();
            let pattern = match position {
                _ if opens => Pattern::Instance(self.nested(|parser| parser.argument_patterns(parameters))?),
                Some(position) => Pattern::Parameter(position),
                None => Pattern::Other,
            };
            if !self.eat(TokenKind::ColonColon) {
                self.eat_word(Symbol::CONST);
                // Nothing is deduced from a member, as in `Traits<T>::Element`.
                return Ok(if depends { Pattern::Other } else { pattern });
            }
            self.eat_word(Symbol::TEMPLATE);
            is_qualified = true;
            depends |= pattern != Pattern::Other;
        }
        Ok(Pattern::Other)
    }

    /// Whether the current word has template arguments, and is not a value that is compared.
    fn opens_angle(&mut self, parameters: &[TemplateParameter]) -> bool {
        let word = self.symbol();
        let may_open = |parser: &mut Self| {
            let found = parser.check.find(word, |_| true).map(|(_, binding)| parser.check.scopes[binding].entity);
            match found {
                Some(entity) => {
                    matches!(entity, Entity::Generic(_) | Entity::TypeTemplate(_) | Entity::FunctionTemplate(_))
                }
                // A member. After `>::` it depends on the arguments, and is a template only if it says so.
                None => parser.tokens[parser.cursor.index as usize - 2].kind != TokenKind::Greater,
            }
        };
        self.ahead(1).kind == TokenKind::Less
            && parameters.iter().all(|parameter| parameter.name.symbol != word)
            && may_open(self)
    }

    fn dimension_patterns(&mut self, element: Pattern, parameters: &[TemplateParameter]) -> Result<Pattern> {
        if self.kind() != TokenKind::OpenBracket {
            return Ok(element);
        }
        let is_one_word = self.ahead(2).kind == TokenKind::CloseBracket;
        let position =
            parameters.iter().position(|parameter| is_one_word && parameter.name.symbol == self.ahead(1).symbol);
        self.skip_group()?;
        let inner = self.nested(|parser| parser.dimension_patterns(element, parameters))?;
        Ok(Pattern::Array(Box::new([inner, position.map_or(Pattern::Other, Pattern::Parameter)])))
    }

    /// `<…>`.
    fn argument_patterns(&mut self, parameters: &[TemplateParameter]) -> Result<Vec<Pattern>> {
        self.advance();
        let mut patterns = Vec::new();
        while !self.at_closing_angle() {
            if !patterns.is_empty() {
                self.expect(TokenKind::Comma)?;
            }
            patterns.push(self.argument_pattern(parameters)?);
        }
        self.close_angle()?;
        Ok(patterns)
    }

    fn argument_pattern(&mut self, parameters: &[TemplateParameter]) -> Result<Pattern> {
        let element = self.type_pattern(parameters)?;
        let pattern = self.dimension_patterns(element, parameters)?;
        let end = self.cursor.index;
        self.skip_argument(parameters, true)?;
        Ok(if self.cursor.index == end { pattern } else { Pattern::Other })
    }

    /// Skips to the comma or the bracket that ends an argument or a parameter.
    fn skip_argument(&mut self, parameters: &[TemplateParameter], ends_at_angle: bool) -> Result<()> {
        loop {
            match self.kind() {
                _ if ends_at_angle && self.at_closing_angle() => return Ok(()),
                TokenKind::Comma | TokenKind::CloseParen | TokenKind::Semicolon | TokenKind::End => return Ok(()),
                TokenKind::OpenParen | TokenKind::OpenBracket | TokenKind::OpenBrace => self.skip_group()?,
                TokenKind::Word => _ = self.type_pattern(parameters)?,
                _ => _ = self.advance(),
            }
        }
    }
}
