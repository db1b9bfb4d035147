//! Where the fields of each kind of debug node stand in its record, in LLVM 3.7 and today.
//!
//! A record opens with a field of flags, whose lowest bit says `distinct`. Later versions add fields at the end.

use crate::llvm::debug::{DebugKind, Field};

#[derive(Clone, Copy, Debug)]
pub(super) enum Slot {
    Number(Field),
    /// A signed number with its sign in the lowest bit, and the rest inverted if it is negative.
    Rotated(Field),
    /// The lowest word of a constant, whose width is the record's first field. It has a sign unless the flags have a 2.
    Signed(Field),
    /// The number of a node plus one, or 0.
    Node(Field),
    /// The number of a node.
    Required(Field),
    /// As `Node`, but a constant stands for its number.
    Wrapped(Field),
    /// `Wrapped` if the record's flags have this bit, else `Number`.
    WrappedIf(Field, u64),
    Unused,
}

pub(super) struct RecordLayout {
    pub kind: DebugKind,
    pub code: u32,
    /// Empty if LLVM 3.7 lacks the kind.
    pub old: &'static [Slot],
    pub modern: &'static [Slot],
}

macro_rules! layouts {
    ($($kind:ident = $code:literal, $old:expr, $modern:expr;)*) => {
        impl RecordLayout {
            pub(super) fn of_kind(kind: DebugKind) -> &'static Self {
                use {Field::*, Slot::*};
                match kind {
                    $(DebugKind::$kind => &Self { kind: DebugKind::$kind, code: $code, old: &$old, modern: &$modern },)*
                }
            }

            pub(super) fn of_code(code: u32) -> Option<&'static Self> {
                match code {
                    $($code => Some(Self::of_kind(DebugKind::$kind)),)*
                    _ => None,
                }
            }
        }
    };
}

layouts! {
    Location = 7,
        [Number(Line), Number(Column), Required(Scope), Node(InlinedAt)],
        [Number(Line), Number(Column), Required(Scope), Node(InlinedAt)];
    Subrange = 13, [Number(Count), Rotated(LowerBound)], [Wrapped(Count), Wrapped(LowerBound), Wrapped(UpperBound)];
    Enumerator = 14, [Rotated(Value), Node(Name)], [Unused, Node(Name), Signed(Value)];
    BasicType = 15,
        [Number(Tag), Node(Name), Number(Size), Number(Align), Number(Encoding)],
        [Number(Tag), Node(Name), WrappedIf(Size, 2), Number(Align), Number(Encoding)];
    File = 16, [Node(Filename), Node(Directory)], [Node(Filename), Node(Directory), Unused, Unused, Node(Source)];
    DerivedType = 17,
        [Number(Tag), Node(Name), Node(File), Number(Line), Node(Scope), Node(BaseType), Number(Size), Number(Align),
            Number(Offset), Number(Flags), Node(ExtraData)],
        [Number(Tag), Node(Name), Node(File), Number(Line), Node(Scope), Node(BaseType), WrappedIf(Size, 2), Number(Align),
            WrappedIf(Offset, 2), Number(Flags), Node(ExtraData)];
    CompositeType = 18,
        [Number(Tag), Node(Name), Node(File), Number(Line), Node(Scope), Node(BaseType), Number(Size), Number(Align),
            Number(Offset), Number(Flags), Node(Elements), Number(RuntimeLang), Node(VtableHolder), Node(TemplateParams),
            Node(Identifier)],
        [Number(Tag), Node(Name), Node(File), Number(Line), Node(Scope), Node(BaseType), WrappedIf(Size, 4), Number(Align),
            WrappedIf(Offset, 4), Number(Flags), Node(Elements), Number(RuntimeLang), Node(VtableHolder),
            Node(TemplateParams), Node(Identifier)];
    SubroutineType = 19, [Number(Flags), Node(Types)], [Number(Flags), Node(Types)];
    CompileUnit = 20,
        [Number(Language), Node(File), Node(Producer), Number(IsOptimized), Node(Flags), Number(RuntimeVersion),
            Node(SplitDebugFilename), Number(EmissionKind), Node(Enums), Node(RetainedTypes), Node(Subprograms),
            Node(Globals), Node(Imports), Number(DwoId)],
        [Number(Language), Node(File), Node(Producer), Number(IsOptimized), Node(Flags), Number(RuntimeVersion),
            Node(SplitDebugFilename), Number(EmissionKind), Node(Enums), Node(RetainedTypes), Unused,
            Node(Globals), Node(Imports), Number(DwoId)];
    Subprogram = 21,
        [Node(Scope), Node(Name), Node(LinkageName), Node(File), Number(Line), Node(Type), Number(IsLocal),
            Number(IsDefinition), Number(ScopeLine), Node(ContainingType), Number(Virtuality), Number(VirtualIndex),
            Number(Flags), Number(IsOptimized), Node(Function), Node(TemplateParams), Node(Declaration), Node(Variables)],
        [Node(Scope), Node(Name), Node(LinkageName), Node(File), Number(Line), Node(Type), Number(ScopeLine),
            Node(ContainingType), Number(SpFlags), Number(VirtualIndex), Number(Flags), Node(Unit), Node(TemplateParams),
            Node(Declaration), Node(RetainedNodes)];
    LexicalBlock = 22,
        [Node(Scope), Node(File), Number(Line), Number(Column)],
        [Node(Scope), Node(File), Number(Line), Number(Column)];
    LexicalBlockFile = 23, [Node(Scope), Node(File), Number(Discriminator)], [Node(Scope), Node(File), Number(Discriminator)];
    Namespace = 24, [Node(Scope), Node(File), Node(Name), Number(Line)], [Node(Scope), Node(Name)];
    TemplateTypeParameter = 25, [Node(Name), Node(Type)], [Node(Name), Node(Type)];
    TemplateValueParameter = 26,
        [Number(Tag), Node(Name), Node(Type), Node(Value)],
        [Number(Tag), Node(Name), Node(Type), Unused, Node(Value)];
    GlobalVariable = 27,
        [Node(Scope), Node(Name), Node(LinkageName), Node(File), Number(Line), Node(Type), Number(IsLocal),
            Number(IsDefinition), Node(Variable), Node(Declaration)],
        [Node(Scope), Node(Name), Node(LinkageName), Node(File), Number(Line), Node(Type), Number(IsLocal),
            Number(IsDefinition), Node(Declaration)];
    LocalVariable = 28,
        [Number(Tag), Node(Scope), Node(Name), Node(File), Number(Line), Node(Type), Number(Arg), Number(Flags)],
        [Node(Scope), Node(Name), Node(File), Number(Line), Node(Type), Number(Arg), Number(Flags)];
    ObjCProperty = 30,
        [Node(Name), Node(File), Number(Line), Node(Getter), Node(Setter), Number(Attributes), Node(Type)],
        [Node(Name), Node(File), Number(Line), Node(Getter), Node(Setter), Number(Attributes), Node(Type)];
    ImportedEntity = 31,
        [Number(Tag), Node(Scope), Node(Entity), Number(Line), Node(Name)],
        [Number(Tag), Node(Scope), Node(Entity), Number(Line), Node(Name)];
    Module = 32,
        [Node(Scope), Node(Name), Node(ConfigMacros), Node(IncludePath), Node(Isysroot)],
        [Unused, Node(Scope), Node(Name), Node(ConfigMacros), Node(IncludePath)];
    Macro = 33, [], [];
    MacroFile = 34, [], [];
    GlobalVariableExpression = 37, [], [Node(Var), Node(Expr)];
    Label = 40, [], [Node(Scope), Node(Name), Node(File), Number(Line)];
    StringType = 41, [], [Unused, Node(Name), Unused, Unused, Unused, WrappedIf(Size, 2), Number(Align)];
    CommonBlock = 44, [], [Node(Scope), Unused, Node(Name), Node(File), Number(Line)];
    GenericSubrange = 45, [], [Wrapped(Count)];
    AssignId = 47, [], [];
    SubrangeType = 48, [], [Node(Name), Unused, Unused, Unused, WrappedIf(Size, 2), Number(Align), Unused, Node(BaseType)];
    FixedPointType = 49, [], [Unused, Node(Name), WrappedIf(Size, 2), Number(Align)];
}
