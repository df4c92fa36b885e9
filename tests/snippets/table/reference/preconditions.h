// What the `requires` and `limit` lines of calls.txt use.
//
// The headers assert their own preconditions, but libMLIR and libLLVM are built without assertions.
#pragma once

inline sigjmp_buf escape;
enum Outcome { Valid, Invalid, PastLimit };

inline void require(bool holds) {
  if (!holds)
    siglongjmp(escape, Invalid);
}

inline void limit(bool isPast) {
  if (isPast)
    siglongjmp(escape, PastLimit);
}

inline bool isText(StringRef bytes) {
  const UTF8 *start = bytes.bytes_begin();
  return isLegalUTF8String(&start, bytes.bytes_end());
}

// What `get` asserts of the type that it builds.
inline bool verifies(Type type) {
  auto error = [&] { return emitError(UnknownLoc::get(type.getContext())); };
  if (auto own = dyn_cast<RankedTensorType>(type))
    return succeeded(own.verifyInvariants(error, own.getShape(), own.getElementType(), own.getEncoding()));
  if (auto own = dyn_cast<UnrankedTensorType>(type))
    return succeeded(own.verifyInvariants(error, own.getElementType()));
  if (auto own = dyn_cast<VectorType>(type))
    return succeeded(own.verifyInvariants(error, own.getShape(), own.getElementType(), own.getScalableDims()));
  if (auto own = dyn_cast<MemRefType>(type))
    return succeeded(own.verifyInvariants(error, own.getShape(), own.getElementType(), own.getLayout(), own.getMemorySpace()));
  if (auto own = dyn_cast<UnrankedMemRefType>(type))
    return succeeded(own.verifyInvariants(error, own.getElementType(), own.getMemorySpace()));
  if (auto own = dyn_cast<ComplexType>(type))
    return succeeded(own.verifyInvariants(error, own.getElementType()));
  if (auto own = dyn_cast<OpaqueType>(type))
    return succeeded(own.verifyInvariants(error, own.getDialectNamespace(), own.getTypeData()));
  return true;
}

inline bool verifiesOrNull(Type type) { return !type || verifies(type); }

// These two classes take their shape from the ranked class that they cast themselves to.
template <class Shaped> bool hasShape(Shaped type) {
  return type.hasRank() || !is_one_of<Shaped, TensorType, BaseMemRefType>::value;
}

inline bool encodes(const fltSemantics &format, double value) {
  return (APFloat::semanticsHasNaN(format) || std::isfinite(value)) && (APFloat::semanticsHasSignedRepr(format) || !std::signbit(value));
}

inline bool sameWidth(const APInt &left, const APInt &right) { return left.getBitWidth() == right.getBitWidth(); }
inline bool sameFormat(const APFloat &left, const APFloat &right) { return &left.getSemantics() == &right.getSemantics(); }

// The bits of a number that a dense attribute stores, or 0 for any other type.
inline unsigned storedBits(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * alignTo(storedBits(complex.getElementType()), 8u);
  return type.isIndex() ? 64 : type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

inline bool holds(Type type, bool) { return type.isInteger(1); }
inline bool holds(Type type, StringRef) { return !type.isIntOrIndexOrFloat() && !isa<ComplexType>(type); }
inline bool holds(Type type, const APInt &value) { return type.isIntOrIndex() && storedBits(type) == value.getBitWidth(); }

inline bool holds(Type type, const APFloat &value) {
  return isa<FloatType>(type) && &cast<FloatType>(type).getFloatSemantics() == &value.getSemantics();
}

inline bool holds(Type type, Attribute value) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    auto parts = dyn_cast<ArrayAttr>(value);
    return parts && parts.size() == 2 && holds(complex.getElementType(), parts[0]) && holds(complex.getElementType(), parts[1]);
  }
  if (!type.isIntOrIndexOrFloat())
    return isa<StringAttr>(value);
  return isa<IntegerAttr, FloatAttr>(value) && cast<TypedAttr>(value).getType() == type;
}

template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>> bool holds(Type type, T) {
  return storedBits(type) == 8 * sizeof(T) && (std::is_integral_v<T> ? type.isIntOrIndex() : isa<FloatType>(type));
}

// Whether elements of this type can be given as a T.
template <class T> bool suits(Type type) {
  if constexpr (std::is_same_v<T, APInt>)
    return type.isIntOrIndex();
  else if constexpr (std::is_same_v<T, APFloat>)
    return isa<FloatType>(type);
  else if constexpr (std::is_base_of_v<Attribute, T>)
    return true;
  else
    return holds(type, T());
}

template <class T> bool reads(Type type) {
  bool isMisread = std::is_integral_v<T> && !std::is_same_v<T, bool> && (std::is_signed_v<T> ? type.isUnsignedInteger() : type.isSignedInteger());
  return suits<T>(type) && !isMisread;
}

// Whether the values are the elements of a dense attribute of this type, or its splat.
template <class T> bool fills(ShapedType type, ArrayRef<T> values) {
  auto isHeld = [&](const T &value) { return holds(type.getElementType(), value); };
  return type.hasStaticShape() && suits<T>(type.getElementType()) &&
         (values.size() == 1 || int64_t(values.size()) == type.getNumElements()) && all_of(values, isHeld);
}

template <class T> bool fills(ShapedType type, const T &value) { return fills(type, ArrayRef<T>(value)); }

inline bool hasDistinctNames(ArrayRef<NamedAttribute> entries) {
  SmallVector<NamedAttribute> copy(entries);
  return !DictionaryAttr::findDuplicate(copy, false);
}

inline bool lacksInherent(Operation *op, StringRef name) {
  return is_contained(op->getName().getAttributeNames(), name) && !op->getAttr(name);
}
