//! The words that are interned before any source is read, as constants of [`Symbol`] that a `match` can name.

use super::symbol::Symbol;
use super::token::TokenKind;

macro_rules! words {
    (reserved { $($reserved:ident $reserved_text:literal)* } $($group:ident { $($name:ident $text:literal)* })*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only numbers the constants")]
        enum Row {
            $($reserved,)*
            $($($name,)*)*
        }

        pub(super) const SPELLINGS: &[&str] = &[$($reserved_text,)* $($($text,)*)*];
        const RESERVED: usize = [$($reserved_text),*].len();

        #[allow(dead_code, reason = "a keyword is listed whether or not any code names it")]
        impl Symbol {
            $(pub(crate) const $reserved: Self = Self::new(FIRST + Row::$reserved as usize);)*
            $($(pub(crate) const $name: Self = Self::new(FIRST + Row::$name as usize);)*)*
        }
    };
}

const FIRST: usize = TokenKind::PUNCTUATORS.len();

impl Symbol {
    /// Whether it is a keyword, which can name nothing.
    #[inline]
    pub(crate) fn is_reserved(self) -> bool {
        (FIRST..FIRST + RESERVED).contains(&self.index())
    }
}

words! {
    reserved {
        BREAK "break" CASE "case" CBUFFER "cbuffer" CENTROID "centroid" CLASS "class" COLUMN_MAJOR "column_major"
        CONST "const" CONTINUE "continue" DEFAULT "default" DISCARD "discard" DO "do" ELSE "else" ENUM "enum"
        EXPORT "export" EXTERN "extern" FALSE "false" FOR "for" GROUPSHARED "groupshared" IF "if" IN "in"
        INLINE "inline" INOUT "inout" INTERFACE "interface" LINE "line" LINEADJ "lineadj" LINEAR "linear"
        NAMESPACE "namespace" NOINTERPOLATION "nointerpolation" NOPERSPECTIVE "noperspective" OPERATOR "operator"
        OUT "out" PACKOFFSET "packoffset" POINT "point" REGISTER "register" RETURN "return" ROW_MAJOR "row_major"
        SHARED "shared" SIZEOF "sizeof" SNORM "snorm" STATIC "static" STRUCT "struct" SWITCH "switch" TBUFFER "tbuffer"
        TEMPLATE "template" THIS "this" TRIANGLE "triangle" TRIANGLEADJ "triangleadj" TRUE "true" TYPEDEF "typedef"
        TYPENAME "typename" UNIFORM "uniform" UNORM "unorm" UNSIGNED "unsigned" USING "using" VOID "void"
        VOLATILE "volatile" WHILE "while" DECLTYPE "__decltype"
        // C++'s, which mean nothing in HLSL.
        ASM "asm" AUTO "auto" CATCH "catch" CHAR "char" CONST_CAST "const_cast" DELETE "delete"
        DYNAMIC_CAST "dynamic_cast" EXPLICIT "explicit" FRIEND "friend" GOTO "goto" LONG "long" MUTABLE "mutable" NEW "new"
        PRIVATE "private" PROTECTED "protected" PUBLIC "public" REINTERPRET_CAST "reinterpret_cast" SHORT "short"
        SIGNED "signed" STATIC_CAST "static_cast" THROW "throw" TRY "try" TYPEID "typeid" UNION "union" VIRTUAL "virtual"
        WCHAR_T "wchar_t"
    }
    contextual {
        BOOL "bool" DOUBLE "double" FLOAT "float" INT "int"
        CENTER "center" FINAL "final" GLOBALLYCOHERENT "globallycoherent" INDICES "indices" LENGTH "Length" MIPS "mips"
        PAYLOAD "payload" PRECISE "precise" PRIMITIVES "primitives" REORDERCOHERENT "reordercoherent" SAMPLE "sample"
        SAMPLER_STATE "sampler_state" STATIC_ASSERT "_Static_assert" UNNAMED "(unnamed)" VERTICES "vertices"
    }
    preprocessor {
        DEFINE "define" DEFINED "defined" ELIF "elif" ENDIF "endif" ERROR "error" IFDEF "ifdef" IFNDEF "ifndef"
        INCLUDE "include" PRAGMA "pragma" UNDEF "undef" WARNING "warning" VA_ARGS "__VA_ARGS__"
        ONCE "once" PACK_MATRIX "pack_matrix" MESSAGE "message" DXC "dxc" DIAGNOSTIC "diagnostic"
        MACRO_LINE "__LINE__" MACRO_FILE "__FILE__" MACRO_BASE_FILE "__BASE_FILE__" MACRO_COUNTER "__COUNTER__"
        MACRO_INCLUDE_LEVEL "__INCLUDE_LEVEL__" MACRO_HAS_INCLUDE "__has_include" MACRO_IS_IDENTIFIER "__is_identifier"
        MACRO_HAS_ATTRIBUTE "__has_attribute" MACRO_HAS_BUILTIN "__has_builtin" MACRO_HAS_WARNING "__has_warning"
        MACRO_HAS_CPP_ATTRIBUTE "__has_cpp_attribute" MACRO_HAS_DECLSPEC_ATTRIBUTE "__has_declspec_attribute"
        MACRO_HAS_EXTENSION "__has_extension" MACRO_HAS_FEATURE "__has_feature" MACRO_PRAGMA "_Pragma"
    }
}
