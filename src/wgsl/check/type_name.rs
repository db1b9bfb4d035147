//! Types as the text spells them, and which of them each address space holds.

use naga::{AddressSpace, ImageClass, StorageAccess};

use super::known::{self, Phase};
use super::names::{self, Meaning};
use super::{Context, Global, expression, value};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::{Extension, Generator, Word};
use crate::wgsl::text::{Kind, Token};
use crate::wgsl::types::{Count, Scalar, Texture, Traits, Type, TypeId, space_name};

pub(super) fn parse(cx: &mut Context) -> Result<TypeId> {
    if cx.tokens.peek() != Kind::Name {
        return Err(cx.tokens.expected("a type"));
    }
    let name = cx.tokens.advance();
    match cx.names.meaning(name) {
        Meaning::Predeclared(Word::Type(Generator::Numbers(ty))) => {
            ty.numbers().map_or(Ok(()), |numbers| cx.extensions.require_scalar(numbers.scalar, name.span))?;
            Ok(ty)
        }
        Meaning::Predeclared(Word::Type(generator)) => generated(cx, generator, name),
        Meaning::Global(declaration) => match cx.global(declaration, name.span) {
            Global::Type(ty) => Ok(ty),
            _ => Err(names::misused(cx, name, "a type")),
        },
        _ => Err(names::misused(cx, name, "a type")),
    }
}

/// A type, and where it is written.
pub(super) fn spanned(cx: &mut Context) -> Result<(TypeId, Span)> {
    let start = cx.tokens.token().span;
    Ok((parse(cx)?, cx.tokens.since(start)))
}

fn open(cx: &mut Context) -> Result<()> {
    cx.tokens.expect(Kind::OpenTemplate)?;
    cx.enter()
}

fn close(cx: &mut Context) -> Result<()> {
    cx.leave();
    cx.tokens.eat(Kind::Comma);
    cx.tokens.expect(Kind::CloseTemplate).map(drop)
}

/// Takes the comma, and says whether another template argument follows it.
fn has_more(cx: &mut Context) -> bool {
    cx.tokens.ahead(1) != Kind::CloseTemplate && cx.tokens.eat(Kind::Comma)
}

/// A template list of one type.
pub(super) fn only_argument(cx: &mut Context) -> Result<(TypeId, Span)> {
    open(cx)?;
    let argument = spanned(cx)?;
    close(cx).map(|()| argument)
}

/// A template list of one scalar that `takes` accepts. `what` describes those.
fn scalar_argument(cx: &mut Context, what: &str, takes: fn(Scalar) -> bool) -> Result<Scalar> {
    let (ty, span) = only_argument(cx)?;
    let scalar = ty.scalar().filter(|&scalar| takes(scalar));
    scalar.ok_or_else(|| fault!(WgslType, span, "expected {what}, found `{}`", cx.types.name(ty)))
}

fn enumerant<T>(cx: &mut Context, what: &str, pick: impl FnOnce(Word) -> Option<T>) -> Result<T> {
    if cx.tokens.peek() != Kind::Name {
        return Err(cx.tokens.expected(what));
    }
    let name = cx.tokens.advance();
    let found = if let Meaning::Predeclared(word) = cx.names.meaning(name) { pick(word) } else { None };
    found.ok_or_else(|| names::misused(cx, name, what))
}

fn generated(cx: &mut Context, generator: Generator, name: Token) -> Result<TypeId> {
    use Scalar::{F32, I32, I64, U32, U64};
    let ty = match generator {
        Generator::Numbers(ty) => return Ok(ty),
        Generator::Shape { columns: 1, rows } => return Ok(scalar_argument(cx, "a scalar", |_| true)?.vector(rows)),
        Generator::Shape { columns, rows } => {
            return Ok(scalar_argument(cx, "a floating-point type", Scalar::is_float)?.matrix(columns, rows));
        }
        Generator::Array => {
            let (element, count) = element_and_count(cx)?;
            return cx.types.array(element, count, cx.tokens.since(name.span));
        }
        Generator::RayStruct(&which) => {
            return cx.extensions.require_rays(name.span).and_then(|()| cx.types.predeclared(which));
        }
        Generator::Handle(&ty) => ty,
        Generator::Atomic => {
            Type::Atomic(scalar_argument(cx, "a type of atomics", |it| matches!(it, I32 | U32 | I64 | U64 | F32))?)
        }
        Generator::Buffer => Type::Buffer(buffer_size(cx)?),
        Generator::Pointer => pointer(cx)?,
        Generator::SampledTexture { dim, arrayed, multi } => {
            let kind = scalar_argument(cx, "`f32`, `i32` or `u32`", |it| matches!(it, F32 | I32 | U32))?.to_naga().kind;
            Type::Texture(Texture { dim, arrayed, class: ImageClass::Sampled { kind, multi } })
        }
        Generator::StorageTexture { dim, arrayed } => {
            Type::Texture(Texture { dim, arrayed, class: storage_class(cx)? })
        }
        Generator::BindingArray => binding_array(cx, name)?,
        Generator::AccelerationStructure => Type::AccelerationStructure { vertex_return: vertex_return(cx, name)? },
        Generator::RayQuery => Type::RayQuery { vertex_return: vertex_return(cx, name)? },
        Generator::HitObject => {
            cx.refuse_if_reached("a hit object", name.span);
            cx.extensions.require(Extension::Reorder, name.span).map(|()| Type::HitObject)?
        }
        Generator::CooperativeMatrix(size) => cooperative_matrix(cx, size, name)?,
    };
    Ok(cx.types.simple(ty))
}

fn element_and_count(cx: &mut Context) -> Result<(TypeId, Count)> {
    open(cx)?;
    let element = parse(cx)?;
    let count = if has_more(cx) { count(cx)? } else { Count::Runtime };
    close(cx).map(|()| (element, count))
}

fn count(cx: &mut Context) -> Result<Count> {
    // A type is needed even where a short circuit skips its value.
    let skipped = cx.skipped.take();
    let first = cx.tokens.token();
    let count = expression::loaded(cx).and_then(|count| value::integers(cx, count, 1))?;
    let phase = count.require_known(Phase::Override, "the size of an array")?.phase;
    known::check_integers(cx, count, |len| (len < 1).then(|| format!("an array cannot have {len} elements")))?;
    cx.skipped = skipped;
    let len = cx.constants.integer(count).filter(|&len| len > 0).map(|len| len as u32);
    Ok(match len {
        Some(len) if phase == Phase::Const => Count::Fixed(len),
        _ => match (first.kind == Kind::Name && first.span == count.span).then(|| cx.names.meaning(first)) {
            Some(Meaning::Global(index)) => {
                Count::Overridden { source: cx.declarations[index as usize].name.span, len }
            }
            _ => Count::Overridden { source: count.span, len },
        },
    })
}

fn buffer_size(cx: &mut Context) -> Result<Count> {
    if cx.tokens.peek() != Kind::OpenTemplate {
        return Ok(Count::Runtime);
    }
    open(cx)?;
    let start = cx.tokens.token().span;
    let size = count(cx)?;
    let unit = if cx.extensions.has(Extension::F16) { 2 } else { 4 };
    if let Some(bytes) = size.known_len().filter(|bytes| !bytes.is_multiple_of(unit)) {
        let phase = if let Count::Fixed(_) = size { Phase::Const } else { Phase::Override };
        known::fail(cx, phase, cx.tokens.since(start), format!("{bytes} is no multiple of {unit}"))?;
    }
    close(cx).map(|()| size)
}

fn access_mode(cx: &mut Context) -> Result<StorageAccess> {
    enumerant(cx, "an access mode", |word| match word {
        Word::Access(access) => Some(access),
        Word::Type(Generator::Atomic) => Some(StorageAccess::all()),
        _ => None,
    })
}

fn storage_class(cx: &mut Context) -> Result<ImageClass> {
    open(cx)?;
    let format = enumerant(cx, "a texel format", |word| if let Word::Format(it) = word { Some(it) } else { None })?;
    cx.tokens.expect(Kind::Comma)?;
    let access = access_mode(cx)?;
    close(cx).map(|()| ImageClass::Storage { format, access })
}

fn address_space(cx: &mut Context) -> Result<AddressSpace> {
    let span = cx.tokens.token().span;
    let space = enumerant(cx, "an address space", |word| if let Word::Space(it) = word { Some(it) } else { None })?;
    match space {
        AddressSpace::TaskPayload => cx.extensions.require(Extension::MeshShader, span)?,
        AddressSpace::RayPayload | AddressSpace::IncomingRayPayload => {
            cx.extensions.require(Extension::RayPipeline, span)?
        }
        _ => {}
    }
    Ok(space)
}

/// Takes the access mode that may end the template list, and that list's end.
fn with_access(cx: &mut Context, mut space: AddressSpace) -> Result<AddressSpace> {
    if has_more(cx) {
        let span = cx.tokens.token().span;
        let AddressSpace::Storage { access } = &mut space else {
            return Err(fault!(WgslType, span, "only the address space `storage` takes an access mode"));
        };
        *access = access_mode(cx)?;
        if !access.contains(StorageAccess::LOAD) || access.contains(StorageAccess::ATOMIC) {
            return Err(fault!(WgslType, span, "a storage buffer is `read` or `read_write`"));
        }
    }
    close(cx).map(|()| space)
}

/// What follows `var`, if that is a template list.
pub(super) fn space_of_variable(cx: &mut Context) -> Result<Option<AddressSpace>> {
    if cx.tokens.peek() != Kind::OpenTemplate {
        return Ok(None);
    }
    open(cx)?;
    address_space(cx).and_then(|space| with_access(cx, space)).map(Some)
}

fn pointer(cx: &mut Context) -> Result<Type> {
    open(cx)?;
    let space = address_space(cx)?;
    cx.tokens.expect(Kind::Comma)?;
    let (to, span) = spanned(cx)?;
    let space = with_access(cx, space)?;
    let may_be_view = matches!(space, AddressSpace::Uniform | AddressSpace::WorkGroup)
        && (cx.types.is(to, Traits::VIEWABLE) || cx.types.get(to) == Type::Buffer(Count::Runtime));
    if !may_be_view {
        check_content(cx, space, to, span)?;
    }
    Ok(Type::Pointer { space, to })
}

/// Refuses a type that no variable in `space` can have.
pub(super) fn check_content(cx: &Context, space: AddressSpace, ty: TypeId, span: Span) -> Result<()> {
    let needed = match (space, cx.types.get(ty)) {
        (AddressSpace::Function, Type::RayQuery { .. } | Type::HitObject) => return Ok(()),
        (AddressSpace::Handle, Type::Texture(_) | Type::Sampler { .. } | Type::AccelerationStructure { .. }) => {
            return Ok(());
        }
        (
            AddressSpace::Handle | AddressSpace::Uniform | AddressSpace::Storage { .. },
            Type::BindingArray { element, .. },
        ) => {
            return check_content(cx, space, element, span);
        }
        (AddressSpace::Storage { .. }, Type::Buffer(Count::Fixed(_) | Count::Runtime))
        | (AddressSpace::Uniform, Type::Buffer(Count::Fixed(_)))
        | (AddressSpace::WorkGroup, Type::Buffer(Count::Fixed(_) | Count::Overridden { .. })) => return Ok(()),
        (AddressSpace::Handle, _) => {
            let name = cx.types.name(ty);
            return Err(fault!(WgslType, span, "a variable of `{name}` needs an address space, as in `var<private>`"));
        }
        (AddressSpace::Function | AddressSpace::Private, _) => Traits::CONSTRUCTIBLE,
        (AddressSpace::Uniform | AddressSpace::Immediate, _) => Traits::CONSTRUCTIBLE | Traits::HOST_SHAREABLE,
        // wgpu lets a read-only buffer share its struct with one that has atomics, as long as those are not used.
        (AddressSpace::Storage { .. }, _) => Traits::HOST_SHAREABLE | Traits::WITHOUT_OVERRIDES,
        _ => Traits::SIZED,
    };
    let traits = cx.types.properties(ty).traits;
    let lacks = |wanted| !traits.contains(wanted);
    let why = match () {
        _ if traits.contains(needed) => return Ok(()),
        _ if matches!(cx.types.get(ty), Type::Buffer(_)) => "it holds no such buffer",
        _ if lacks(Traits::PLAIN) => "it is no data",
        _ if lacks(Traits::HOST_SHAREABLE) && needed.contains(Traits::HOST_SHAREABLE) => {
            "the host cannot share a `bool`"
        }
        _ if lacks(Traits::WITHOUT_OVERRIDES) => "only `workgroup` holds arrays whose size is an override",
        _ if lacks(Traits::SIZED) => "only `storage` holds runtime-sized arrays",
        _ => "only `storage` and `workgroup` hold atomics",
    };
    Err(fault!(WgslType, span, "`{}` cannot be in the address space `{}`: {why}", cx.types.name(ty), space_name(space)))
}

fn binding_array(cx: &mut Context, name: Token) -> Result<Type> {
    cx.extensions.require(Extension::BindingArray, name.span)?;
    let (element, count) = element_and_count(cx)?;
    match cx.types.get(element) {
        Type::Texture(_) | Type::Sampler { .. } | Type::AccelerationStructure { .. } | Type::Struct(_) => {
            Ok(Type::BindingArray { element, count })
        }
        _ => {
            let span = cx.tokens.since(name.span);
            Err(fault!(WgslType, span, "a binding array holds resources or structs, not `{}`", cx.types.name(element)))
        }
    }
}

/// The template list that the types of ray tracing may have.
fn vertex_return(cx: &mut Context, name: Token) -> Result<bool> {
    cx.extensions.require_rays(name.span)?;
    if cx.tokens.peek() != Kind::OpenTemplate {
        return Ok(false);
    }
    open(cx)?;
    cx.extensions.require(Extension::VertexReturn, cx.tokens.token().span)?;
    enumerant(cx, "`vertex_return`", |word| matches!(word, Word::VertexReturn).then_some(()))?;
    close(cx).map(|()| true)
}

fn cooperative_matrix(cx: &mut Context, size: naga::CooperativeSize, name: Token) -> Result<Type> {
    cx.extensions.require(Extension::CooperativeMatrix, name.span)?;
    cx.refuse_if_reached("a cooperative matrix", name.span);
    open(cx)?;
    let (ty, span) = spanned(cx)?;
    let scalar =
        ty.scalar().ok_or_else(|| fault!(WgslType, span, "expected a scalar, found `{}`", cx.types.name(ty)))?;
    cx.tokens.expect(Kind::Comma)?;
    let role = enumerant(cx, "`A`, `B` or `C`", |word| if let Word::Role(role) = word { Some(role) } else { None })?;
    close(cx).map(|()| Type::CooperativeMatrix { size, scalar, role })
}
