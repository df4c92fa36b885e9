// Reads inputs and spells results, as tests/table/values.rs does for drr.
#pragma once

inline MLIRContext *$_ctxt;
inline Operation *program;
inline SmallVector<StringRef> inputs;
inline std::string result;

inline const char *const floatNames[] = {"f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E3M4", "f8E4M3", "f8E4M3FN",
    "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E5M2", "f8E5M2FNUZ", "f8E8M0FNU", "bf16", "f16", "tf32", "f32", "f64", "f80", "f128"};

template <class T> T read(StringRef text);

template <class T> struct Tag {};

template <class T> T cached(StringRef text, T (*parse)(StringRef)) {
  static StringMap<T> known;
  T &value = known[text];
  if (!value && !(value = parse(text)))
    exit(2);
  return value;
}

inline Type parse(StringRef text, Tag<Type>) {
  return cached<Type>(text, [](StringRef text) { return parseType(text, $_ctxt); });
}

inline Attribute parse(StringRef text, Tag<Attribute>) {
  return cached<Attribute>(text, [](StringRef text) { return parseAttribute(text, $_ctxt); });
}

inline const fltSemantics &semantics(StringRef name) { return cast<FloatType>(read<Type>(name)).getFloatSemantics(); }

inline std::string printed(function_ref<void(raw_ostream &)> print) {
  std::string text;
  raw_string_ostream stream(text);
  print(stream);
  return text;
}

inline std::string spelled(bool value) { return value ? "true" : "false"; }
inline std::string spelled(LogicalResult value) { return spelled(succeeded(value)); }
inline std::string spelled(const APInt &value) { return toString(value, 10, false) + " : " + std::to_string(value.getBitWidth()); }
inline std::string spelled(Type type) { return type ? printed([&](raw_ostream &out) { out << type; }) : "null"; }
inline std::string spelled(const APFloat &value);

// A wide float has many spellings in decimal.
inline std::string spelled(Attribute attr) {
  if (auto number = dyn_cast_if_present<FloatAttr>(attr))
    return "attribute " + spelled(number.getValue());
  return attr ? printed([&](raw_ostream &out) { out << attr; }) : "null";
}

inline std::string spelled(StringRef text) {
  limit(!isText(text));
  return spelled(Attribute(StringAttr::get($_ctxt, text)));
}

inline std::string spelled(OperationName name) { return spelled(name.getStringRef()); }

inline std::string spelled(NamedAttribute entry) {
  return "(" + spelled(entry.getName().getValue()) + "; " + spelled(entry.getValue()) + ")";
}

inline std::string spelled(const APFloat &value) {
  auto name = find_if(floatNames, [&](StringRef name) { return &semantics(name) == &value.getSemantics(); });
  return toString(value.bitcastToAPInt(), 10, false) + " : " + *name;
}

inline std::string spelled(Operation *op) {
  if (!op)
    return "null";
  auto id = op->getAttrOfType<IntegerAttr>("id");
  return op->getName().getStringRef().str() + " " + std::to_string(id ? id.getInt() : -1);
}

inline std::string spelled(Value value) {
  if (auto own = dyn_cast_if_present<OpResult>(value))
    return spelled(own.getOwner()) + "#" + std::to_string(own.getResultNumber());
  return value ? "argument " + spelled(value.getType()) : "null";
}

inline std::string spelled(Location location) {
  std::string names;
  location->walk([&](Location part) {
    if (auto named = dyn_cast<NameLoc>(part))
      names += named.getName().str() + ";";
    return WalkResult::advance();
  });
  return names;
}

template <class T> using RangeTest = decltype(std::declval<T &>().begin());
template <class T> using PairTest = decltype(std::tuple_size<T>::value);
template <class T> using OptionalTest = decltype(std::declval<T &>().has_value());

// Conversions between these classes are implicit, so the overload is chosen here.
template <class Given> std::string spell(Given &&value) {
  using T = std::decay_t<Given>;
  if constexpr (std::is_enum_v<T>)
    return spell(std::underlying_type_t<T>(value));
  else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
    return std::to_string(value) + (std::is_signed_v<T> ? " i" : " u") + std::to_string(8 * sizeof(T));
  else if constexpr (std::is_floating_point_v<T>)
    return (std::isnan(value) ? "NaN" : utohexstr(bit_cast<uint64_t>(double(value)), true)) + " f" + std::to_string(8 * sizeof(T));
  else if constexpr (std::is_base_of_v<Type, T>)
    return spelled(Type(value));
  else if constexpr (std::is_base_of_v<Attribute, T>)
    return spelled(Attribute(value));
  else if constexpr (std::is_base_of_v<Value, T>)
    return spelled(Value(value));
  else if constexpr (std::is_base_of_v<OpState, T>)
    return spelled(T(value).getOperation());
  else if constexpr (std::is_same_v<T, OpOperand>)
    return spelled(value.getOwner());
  else if constexpr (std::is_same_v<T, Twine>)
    return spelled(StringRef(value.str()));
  else if constexpr (std::is_convertible_v<T, StringRef>)
    return spelled(StringRef(value));
  else if constexpr (is_detected<OptionalTest, T>::value)
    return value.has_value() ? spell(*value) : "null";
  else if constexpr (is_detected<PairTest, T>::value)
    return "(" + spell(std::get<0>(value)) + "; " + spell(std::get<1>(value)) + ")";
  else if constexpr (is_detected<RangeTest, T>::value) {
    std::string items;
    for (auto &&item : value)
      items += spell(item) + "; ";
    return "[" + items + "]";
  } else
    return spelled(value);
}

template <class T> void show(T &&value) { result = spell(value); }

inline bool parse(StringRef text, Tag<bool>) { return text == "1"; }
inline StringRef parse(StringRef text, Tag<StringRef>) { return StringAttr::get($_ctxt, text).getValue(); }

inline APInt parse(StringRef text, Tag<APInt>) {
  auto [digits, width] = text.split(" : ");
  return APInt(read<unsigned>(width), digits, 10);
}

inline APFloat parse(StringRef text, Tag<APFloat>) {
  auto [bits, name] = text.split(" : ");
  return APFloat(semantics(name), APInt(APFloat::getSizeInBits(semantics(name)), bits, 10));
}

inline Operation *parse(StringRef text, Tag<Operation *>) {
  Operation *found = nullptr;
  program->walk([&](Operation *op) { found = spelled(op) == text ? op : found; });
  return found;
}

inline Location parse(StringRef text, Tag<Location>) { return read<Operation *>(text)->getLoc(); }

inline Value parse(StringRef text, Tag<Value>) {
  if (auto [op, number] = text.split('#'); !number.empty())
    return read<Operation *>(op)->getResult(read<unsigned>(number));
  auto arguments = program->getRegion(0).front().front().getRegion(0).getArguments();
  return *find_if(arguments, [&](Value argument) { return spelled(argument) == text; });
}

inline NamedAttribute parse(StringRef text, Tag<NamedAttribute>) {
  auto [name, value] = text.split('=');
  return NamedAttribute(name, read<Attribute>(value));
}

template <class T> std::optional<T> parse(StringRef text, Tag<std::optional<T>>) {
  return text == "null" ? std::nullopt : std::optional<T>(read<T>(text));
}

// The items are never freed, since results may point into them.
template <class T> ArrayRef<T> parse(StringRef text, Tag<ArrayRef<T>>) {
  size_t count = text.count('\x1e');
  T *items = static_cast<T *>(calloc(count + 1, sizeof(T)));
  for (size_t position = 0; position < count; ++position) {
    new (items + position) T(read<T>(text.split('\x1e').first));
    text = text.split('\x1e').second;
  }
  return ArrayRef<T>(items, count);
}

inline ValueRange parse(StringRef text, Tag<ValueRange>) { return read<ArrayRef<Value>>(text); }

template <class T> T read(StringRef text) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
    return T(strtoull(text.str().c_str(), nullptr, 10));
  else if constexpr (std::is_floating_point_v<T>)
    return T(strtod(text.str().c_str(), nullptr));
  else if constexpr (std::is_base_of_v<Type, T>)
    return text == "null" ? T() : cast<T>(parse(text, Tag<Type>()));
  else if constexpr (std::is_base_of_v<Attribute, T>)
    return text == "null" ? T() : cast<T>(parse(text, Tag<Attribute>()));
  else if constexpr (std::is_base_of_v<Value, T>)
    return cast<T>(parse(text, Tag<Value>()));
  else if constexpr (std::is_base_of_v<OpState, T>)
    return cast<T>(read<Operation *>(text));
  else
    return parse(text, Tag<T>());
}

template <class T> T input(size_t position) { return read<T>(inputs[position + 1]); }

// A copy of the program, for a probe to edit.
struct Scratch {
  Scratch() { program = program->clone(); }
};
