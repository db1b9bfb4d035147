//! The one table of debug nodes: each kind's fields, in the order in which LLVM 3.7 prints them.

use super::dwarf::{self, Vocabulary};
use crate::codes::codes;

codes! {
    /// LLVM 3.7 has those up to `DIImportedEntity`. The codes mean nothing outside this table.
    pub(crate) enum DebugKind {
        Location = 0, "DILocation";
        Subrange = 1, "DISubrange";
        Enumerator = 2, "DIEnumerator";
        BasicType = 3, "DIBasicType";
        DerivedType = 4, "DIDerivedType";
        CompositeType = 5, "DICompositeType";
        SubroutineType = 6, "DISubroutineType";
        File = 7, "DIFile";
        CompileUnit = 8, "DICompileUnit";
        Subprogram = 9, "DISubprogram";
        LexicalBlock = 10, "DILexicalBlock";
        LexicalBlockFile = 11, "DILexicalBlockFile";
        Namespace = 12, "DINamespace";
        Module = 13, "DIModule";
        TemplateTypeParameter = 14, "DITemplateTypeParameter";
        TemplateValueParameter = 15, "DITemplateValueParameter";
        GlobalVariable = 16, "DIGlobalVariable";
        LocalVariable = 17, "DILocalVariable";
        ObjCProperty = 18, "DIObjCProperty";
        ImportedEntity = 19, "DIImportedEntity";
        GlobalVariableExpression = 20, "DIGlobalVariableExpression";
        Label = 21, "DILabel";
        CommonBlock = 22, "DICommonBlock";
        StringType = 23, "DIStringType";
        FixedPointType = 24, "DIFixedPointType";
        SubrangeType = 25, "DISubrangeType";
        GenericSubrange = 26, "DIGenericSubrange";
        Macro = 27, "DIMacro";
        MacroFile = 28, "DIMacroFile";
        AssignId = 29, "DIAssignID";
    }
}

codes! {
    pub(crate) enum Field {
        Line = 0, "line";
        Column = 1, "column";
        Scope = 2, "scope";
        InlinedAt = 3, "inlinedAt";
        Count = 4, "count";
        LowerBound = 5, "lowerBound";
        UpperBound = 6, "upperBound";
        Name = 7, "name";
        Value = 8, "value";
        Tag = 9, "tag";
        Size = 10, "size";
        Align = 11, "align";
        Encoding = 12, "encoding";
        File = 13, "file";
        BaseType = 14, "baseType";
        Offset = 15, "offset";
        Flags = 16, "flags";
        ExtraData = 17, "extraData";
        Elements = 18, "elements";
        RuntimeLang = 19, "runtimeLang";
        VtableHolder = 20, "vtableHolder";
        TemplateParams = 21, "templateParams";
        Identifier = 22, "identifier";
        Types = 23, "types";
        Filename = 24, "filename";
        Directory = 25, "directory";
        Source = 26, "source";
        Language = 27, "language";
        Producer = 28, "producer";
        IsOptimized = 29, "isOptimized";
        RuntimeVersion = 30, "runtimeVersion";
        SplitDebugFilename = 31, "splitDebugFilename";
        EmissionKind = 32, "emissionKind";
        Enums = 33, "enums";
        RetainedTypes = 34, "retainedTypes";
        Subprograms = 35, "subprograms";
        Globals = 36, "globals";
        Imports = 37, "imports";
        DwoId = 38, "dwoId";
        LinkageName = 39, "linkageName";
        Type = 40, "type";
        IsLocal = 41, "isLocal";
        IsDefinition = 42, "isDefinition";
        ScopeLine = 43, "scopeLine";
        ContainingType = 44, "containingType";
        Virtuality = 45, "virtuality";
        VirtualIndex = 46, "virtualIndex";
        Function = 47, "function";
        Declaration = 48, "declaration";
        Variables = 49, "variables";
        SpFlags = 50, "spFlags";
        Unit = 51, "unit";
        RetainedNodes = 52, "retainedNodes";
        Discriminator = 53, "discriminator";
        ConfigMacros = 54, "configMacros";
        IncludePath = 55, "includePath";
        Isysroot = 56, "isysroot";
        Variable = 57, "variable";
        Arg = 58, "arg";
        Setter = 59, "setter";
        Getter = 60, "getter";
        Attributes = 61, "attributes";
        Entity = 62, "entity";
        Var = 63, "var";
        Expr = 64, "expr";
    }
}

/// How text spells a field. Today's dialect also allows a node in place of some numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Syntax {
    Unsigned,
    /// Kept in two's complement.
    Signed,
    Bool,
    Text,
    /// Any metadata, or `null`.
    Node,
    /// One word of a vocabulary, or a number.
    Word(&'static Vocabulary),
    /// Words and numbers, joined by `|`.
    Bits(&'static Vocabulary),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldSpec {
    pub field: Field,
    pub syntax: Syntax,
    /// The number that text means by leaving the field out.
    pub default: u64,
    /// LLVM 3.7 prints it even at its default.
    pub always_printed: bool,
    /// LLVM 3.7 lacks it.
    pub modern: bool,
}

impl FieldSpec {
    const fn or(self, default: u64) -> Self {
        Self { default, ..self }
    }
}

const fn field(field: Field, syntax: Syntax) -> FieldSpec {
    FieldSpec { field, syntax, default: 0, always_printed: false, modern: false }
}

const fn always(name: Field, syntax: Syntax) -> FieldSpec {
    FieldSpec { always_printed: true, ..field(name, syntax) }
}

const fn modern(name: Field, syntax: Syntax) -> FieldSpec {
    FieldSpec { modern: true, ..field(name, syntax) }
}

const TAG: Syntax = Syntax::Word(&dwarf::TAGS);
const ENCODING: Syntax = Syntax::Word(&dwarf::ENCODINGS);
const LANGUAGE: Syntax = Syntax::Word(&dwarf::LANGUAGES);
const VIRTUALITY: Syntax = Syntax::Word(&dwarf::VIRTUALITIES);
const EMISSION: Syntax = Syntax::Word(&dwarf::EMISSION_KINDS);
const FLAGS: Syntax = Syntax::Bits(&dwarf::FLAGS);
const SP_FLAGS: Syntax = Syntax::Bits(&dwarf::SUBPROGRAM_FLAGS);

impl DebugKind {
    /// Whether LLVM 3.7 lacks the kind.
    pub(crate) fn is_modern(self) -> bool {
        self > Self::ImportedEntity
    }

    pub(crate) fn fields(self) -> &'static [FieldSpec] {
        use Field::*;
        use Syntax::*;
        match self {
            Self::Location => {
                const { &[always(Line, Unsigned), field(Column, Unsigned), always(Scope, Node), field(InlinedAt, Node)] }
            }
            Self::Subrange => const { &[always(Count, Signed), field(LowerBound, Signed), modern(UpperBound, Signed)] },
            Self::Enumerator => const { &[always(Name, Text), always(Value, Signed)] },
            Self::BasicType => {
                const {
                    &[
                        field(Tag, TAG).or(dwarf::TAG_BASE_TYPE),
                        field(Name, Text),
                        field(Size, Unsigned),
                        field(Align, Unsigned),
                        field(Encoding, ENCODING),
                    ]
                }
            }
            Self::DerivedType => {
                const {
                    &[
                        always(Tag, TAG),
                        field(Name, Text),
                        field(Scope, Node),
                        field(File, Node),
                        field(Line, Unsigned),
                        always(BaseType, Node),
                        field(Size, Unsigned),
                        field(Align, Unsigned),
                        field(Offset, Unsigned),
                        field(Flags, FLAGS),
                        field(ExtraData, Node),
                    ]
                }
            }
            Self::CompositeType => {
                const {
                    &[
                        always(Tag, TAG),
                        field(Name, Text),
                        field(Scope, Node),
                        field(File, Node),
                        field(Line, Unsigned),
                        field(BaseType, Node),
                        field(Size, Unsigned),
                        field(Align, Unsigned),
                        field(Offset, Unsigned),
                        field(Flags, FLAGS),
                        field(Elements, Node),
                        field(RuntimeLang, LANGUAGE),
                        field(VtableHolder, Node),
                        field(TemplateParams, Node),
                        field(Identifier, Text),
                    ]
                }
            }
            Self::SubroutineType => const { &[field(Flags, FLAGS), always(Types, Node)] },
            Self::File => const { &[always(Filename, Text), always(Directory, Text), modern(Source, Text)] },
            Self::CompileUnit => {
                const {
                    &[
                        always(Language, LANGUAGE),
                        always(File, Node),
                        field(Producer, Text),
                        always(IsOptimized, Bool),
                        field(Flags, Text),
                        always(RuntimeVersion, Unsigned),
                        field(SplitDebugFilename, Text),
                        always(EmissionKind, EMISSION),
                        field(Enums, Node),
                        field(RetainedTypes, Node),
                        field(Subprograms, Node),
                        field(Globals, Node),
                        field(Imports, Node),
                        field(DwoId, Unsigned),
                    ]
                }
            }
            Self::Subprogram => {
                const {
                    &[
                        field(Name, Text),
                        field(LinkageName, Text),
                        always(Scope, Node),
                        field(File, Node),
                        field(Line, Unsigned),
                        field(Type, Node),
                        always(IsLocal, Bool),
                        always(IsDefinition, Bool).or(1),
                        field(ScopeLine, Unsigned),
                        field(ContainingType, Node),
                        field(Virtuality, VIRTUALITY),
                        field(VirtualIndex, Unsigned),
                        field(Flags, FLAGS),
                        always(IsOptimized, Bool),
                        field(Function, Node),
                        field(TemplateParams, Node),
                        field(Declaration, Node),
                        field(Variables, Node),
                        modern(SpFlags, SP_FLAGS),
                        modern(Unit, Node),
                        modern(RetainedNodes, Node),
                    ]
                }
            }
            Self::LexicalBlock => {
                const { &[always(Scope, Node), field(File, Node), field(Line, Unsigned), field(Column, Unsigned)] }
            }
            Self::LexicalBlockFile => {
                const { &[always(Scope, Node), field(File, Node), always(Discriminator, Unsigned)] }
            }
            Self::Namespace => {
                const { &[field(Name, Text), always(Scope, Node), field(File, Node), field(Line, Unsigned)] }
            }
            Self::Module => {
                const {
                    &[
                        always(Scope, Node),
                        field(Name, Text),
                        field(ConfigMacros, Text),
                        field(IncludePath, Text),
                        field(Isysroot, Text),
                    ]
                }
            }
            Self::TemplateTypeParameter => const { &[field(Name, Text), always(Type, Node)] },
            Self::TemplateValueParameter => {
                const {
                    &[
                        field(Tag, TAG).or(dwarf::TAG_TEMPLATE_VALUE_PARAMETER),
                        field(Name, Text),
                        field(Type, Node),
                        always(Value, Node),
                    ]
                }
            }
            Self::GlobalVariable => {
                const {
                    &[
                        field(Name, Text),
                        field(LinkageName, Text),
                        always(Scope, Node),
                        field(File, Node),
                        field(Line, Unsigned),
                        field(Type, Node),
                        always(IsLocal, Bool),
                        always(IsDefinition, Bool).or(1),
                        field(Variable, Node),
                        field(Declaration, Node),
                    ]
                }
            }
            Self::LocalVariable => {
                const {
                    &[
                        always(Tag, TAG),
                        field(Name, Text),
                        field(Arg, Unsigned),
                        always(Scope, Node),
                        field(File, Node),
                        field(Line, Unsigned),
                        field(Type, Node),
                        field(Flags, FLAGS),
                    ]
                }
            }
            Self::ObjCProperty => {
                const {
                    &[
                        field(Name, Text),
                        field(File, Node),
                        field(Line, Unsigned),
                        field(Setter, Text),
                        field(Getter, Text),
                        field(Attributes, Unsigned),
                        field(Type, Node),
                    ]
                }
            }
            Self::ImportedEntity => {
                const {
                    &[
                        always(Tag, TAG),
                        field(Name, Text),
                        always(Scope, Node),
                        field(Entity, Node),
                        field(Line, Unsigned),
                    ]
                }
            }
            Self::GlobalVariableExpression => const { &[modern(Var, Node), modern(Expr, Node)] },
            Self::Label => {
                const { &[modern(Scope, Node), modern(Name, Text), modern(File, Node), modern(Line, Unsigned)] }
            }
            Self::CommonBlock => {
                const { &[modern(Scope, Node), modern(Name, Text), modern(File, Node), modern(Line, Unsigned)] }
            }
            Self::StringType => const { &[modern(Name, Text), modern(Size, Unsigned), modern(Align, Unsigned)] },
            Self::FixedPointType => const { &[modern(Name, Text), modern(Size, Unsigned), modern(Align, Unsigned)] },
            Self::SubrangeType => {
                const { &[modern(Name, Text), modern(BaseType, Node), modern(Size, Unsigned), modern(Align, Unsigned)] }
            }
            Self::GenericSubrange => const { &[modern(Count, Signed)] },
            Self::Macro => &[],
            Self::MacroFile => &[],
            Self::AssignId => &[],
        }
    }
}
