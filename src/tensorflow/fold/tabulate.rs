//! Computing a constant element by element, within the size limit.

use drr_builtin::broadcast_shapes;
use drr_runtime::{Attr, DenseElements, Type};

use crate::tensorflow::shapes::Shape;

/// A result of up to this many bytes always folds. A larger one may be twice its operands.
const SMALL_BYTES: usize = 8 << 10;

/// Without this, a chain of ops that each double their operand would grow without end.
const MAX_BYTES: usize = 64 << 20;

pub(super) type Dense = DenseElements<'static>;

/// The constant of type `ty` whose element at each position `append` adds to the buffer. The element
/// must depend on the position only through `operands`, because splats are evaluated once.
#[inline(always)]
pub(super) fn tabulate(
    ty: Type,
    operands: &[Dense],
    append: impl FnMut(&[i64], &mut Vec<u8>) -> Option<()>,
) -> Option<Attr> {
    let is_splat = operands.iter().all(|operand| operand.is_splat());
    evaluate(ty, operands, is_splat, append)
}

/// Like [`tabulate`], where `append` gets the element that broadcasting takes from each operand.
#[inline(always)]
pub(super) fn zip<const N: usize>(
    ty: Type,
    operands: &[Dense; N],
    mut append: impl FnMut([&[u8]; N], &mut Vec<u8>) -> Option<()>,
) -> Option<Attr> {
    let shape = ty.shape()?;
    let walks = operands.each_ref().map(|operand| {
        let steps = strides(operand, shape.len());
        (operand.data(), operand.element_size(), steps)
    });
    tabulate(
        ty,
        operands,
        #[inline(always)]
        |position, data| {
            let mut elements = [&[][..]; N];
            for (element, (bytes, size, steps)) in elements.iter_mut().zip(&walks) {
                let start =
                    std::iter::zip(position, steps).map(|(&index, step)| index as usize * step);
                *element = bytes.get(start.sum::<usize>()..)?.get(..*size)?;
            }
            append(elements, data)
        },
    )
}

/// How many bytes of `operand` lie between neighbours in each of `rank` dimensions. None do where it is broadcast.
fn strides(operand: &Dense, rank: usize) -> Vec<usize> {
    let (mut strides, mut span) = (vec![0; rank], operand.element_size());
    let shape = operand.ty().shape().filter(|_| !operand.is_splat());
    for (stride, &size) in strides
        .iter_mut()
        .rev()
        .zip(shape.unwrap_or_default().iter().rev())
    {
        *stride = if size == 1 { 0 } else { span };
        span = span.saturating_mul(size as usize);
    }
    strides
}

/// Like [`tabulate`], but `append` may use the position in any way.
pub(super) fn tabulate_all(
    ty: Type,
    operands: &[Dense],
    append: impl FnMut(&[i64], &mut Vec<u8>) -> Option<()>,
) -> Option<Attr> {
    evaluate(ty, operands, false, append)
}

#[inline(always)]
fn evaluate(
    ty: Type,
    operands: &[Dense],
    is_splat: bool,
    mut append: impl FnMut(&[i64], &mut Vec<u8>) -> Option<()>,
) -> Option<Attr> {
    let shape = ty.shape()?;
    let count = usize::try_from(ty.element_count()?).ok()?;
    let bytes = count.checked_mul(ty.element_type()?.storage_size()?)?;
    // A splat that is spelled out costs what it never did before, so then it earns no allowance.
    let weight = |operand: &Dense| match is_splat {
        true => operand.len().saturating_mul(operand.element_size()),
        false => operand.data().len(),
    };
    let operand_bytes = operands.iter().map(weight).fold(0, usize::saturating_add);
    if bytes > SMALL_BYTES.max(operand_bytes.saturating_mul(2)) || (!is_splat && bytes > MAX_BYTES)
    {
        return None;
    }

    let mut data = Vec::with_capacity(if is_splat { 0 } else { bytes });
    let mut position = Shape::from_elem(0, shape.len());
    let position = position.as_mut_slice();
    for _ in 0..if is_splat { count.min(1) } else { count } {
        append(position, &mut data)?;
        for (index, &size) in position.iter_mut().zip(shape).rev() {
            *index += 1;
            if *index < size {
                break;
            }
            *index = 0;
        }
    }
    Attr::dense_from_buffer(ty, data)
}

/// The element of `operand` that broadcasting puts at `position`.
pub(super) fn element_at<'a>(operand: &'a Dense, position: &[i64]) -> Option<&'a [u8]> {
    operand.element_bytes(offset(operand, position)?)
}

/// Where that element is, in row-major order.
pub(super) fn offset(operand: &Dense, position: &[i64]) -> Option<usize> {
    let shape = operand.ty().shape()?;
    let own = position.get(position.len().checked_sub(shape.len())?..)?;
    let step = |offset, (&size, &index)| {
        if size == 1 {
            offset
        } else {
            offset * size + index
        }
    };
    usize::try_from(std::iter::zip(shape, own).fold(0, step)).ok()
}

/// The shape that all of `operands` broadcast to.
pub(super) fn broadcast_shape(operands: &[Dense]) -> Option<Shape> {
    operands.iter().try_fold(Shape::new(), |shape, operand| {
        broadcast_shapes(&shape, operand.ty().shape()?)
    })
}

/// The operands, if there are `N` and each is a dense constant.
pub(super) fn all_dense<const N: usize>(constants: &[Option<Attr>]) -> Option<[Dense; N]> {
    let dense = constants.iter().map(|&constant| constant?.as_dense());
    dense.collect::<Option<Vec<_>>>()?.try_into().ok()
}
