// What the module that gg generates for a server's tools is built on. A program has no need to include it.
//
// The module adds an _encode and a _decode for each of its records, and a to_string for each enum. No name that comes
// from a schema starts with an underscore.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <gg/json.hpp>

namespace gg::tools {

// The result of a tool without an output schema.
struct reply {
  std::string text;
  std::vector<json> content;
  std::optional<json> structured;
};

// A field that may be left out, which is the default, or be null, which is nullptr.
template <class T> class nullable : public std::optional<T> {
public:
  using std::optional<T>::optional;
  nullable() = default;
  nullable(std::nullptr_t) noexcept : null_(true) {}
  nullable(std::optional<T> value) : std::optional<T>(std::move(value)) {}

  bool is_null() const noexcept { return null_ && !this->has_value(); }

private:
  bool null_ = false;
};

// A nullable on the heap, for a record that holds its own type.
template <class T> class box {
public:
  box() = default;
  box(std::nullopt_t) noexcept {}
  box(std::nullptr_t) noexcept : null_(true) {}
  box(const T& value) { held_.push_back(value); }
  box(T&& value) { held_.push_back(std::move(value)); }

  bool has_value() const noexcept { return !held_.empty(); }
  bool is_null() const noexcept { return null_; }
  explicit operator bool() const noexcept { return has_value(); }
  T& value() { return const_cast<T&>(std::as_const(*this).value()); }
  const T& value() const {
    if (held_.empty()) throw std::bad_optional_access();
    return held_.front();
  }
  T& operator*() { return value(); }
  const T& operator*() const { return value(); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

private:
  // A vector may be declared with an incomplete type, and copies what it holds.
  std::vector<T> held_;
  bool null_ = false;
};

// Writes a call's arguments as JSON.
class encoder {
public:
  void open(char bracket);
  void close(char bracket);
  void key(std::string_view name);
  void literal(std::string_view token);
  void text(std::string_view value);
  // Fails the call, with the name of the argument that is being written before these words.
  void reject(std::string_view words);

  template <class T> void required(std::string_view name, const T& value) {
    key(name);
    _encode(*this, value);
  }

  template <class T> void optional(std::string_view name, const T& value) {
    if (value.has_value()) {
      required(name, *value);
    } else if constexpr (requires { value.is_null(); }) {
      if (value.is_null()) required(name, nullptr);
    }
  }

private:
  friend class call;
  void separate();

  std::string json_, argument_, problem_;
  int depth_ = 0;
};

void _encode(encoder& out, std::nullptr_t);
void _encode(encoder& out, bool value);
void _encode(encoder& out, std::int64_t value);
void _encode(encoder& out, double value);
void _encode(encoder& out, std::string_view value);
void _encode(encoder& out, const std::string& value);
void _encode(encoder& out, const json& value);

template <class Enum>
  requires std::is_enum_v<Enum>
void _encode(encoder& out, Enum value) {
  const std::string_view name = to_string(value);
  if (name.data()) {
    out.text(name);
  } else {
    out.reject(" holds a number that is none of its enum's values");
  }
}

template <class T> void _encode(encoder& out, const std::optional<T>& value) { value ? _encode(out, *value) : _encode(out, nullptr); }
template <class T> void _encode(encoder& out, const box<T>& value) { value ? _encode(out, *value) : _encode(out, nullptr); }

template <class T> void _encode(encoder& out, const std::vector<T>& items) {
  out.open('[');
  for (const T& item : items) _encode(out, item);
  out.close(']');
}

template <class T> void _encode(encoder& out, const std::map<std::string, T>& members) {
  out.open('{');
  for (const auto& [key, value] : members) out.required(key, value);
  out.close('}');
}

template <class... T> void _encode(encoder& out, const std::variant<T...>& value) {
  ((std::holds_alternative<T>(value) ? _encode(out, *std::get_if<T>(&value)) : void()), ...);
}

// Reads a structured result into its type. Each step returns whether the value fits.
class decoder {
public:
  // Each of these words the misfit, from the inside out, and returns false.
  bool expected(const char* wanted, const json& found);
  bool inside(std::string_view key);
  bool inside(std::size_t index);

  // While set, an object with a member that its record lacks does not fit.
  bool exact = false;

private:
  friend class call;
  friend class fields;
  std::string path_, problem_;
};

// Reads an object into the fields of a record.
class fields {
public:
  fields(decoder& in, const json& object);

  template <class T> void read(std::string_view name, T& field, bool required) {
    if (const json* value = next(name, required)) fits_ = _decode(in_, *value, field) || in_.inside(name);
  }

  bool done();

private:
  const json* next(std::string_view name, bool required);

  decoder& in_;
  const json& object_;
  std::size_t found_ = 0;
  bool fits_;
};

bool _decode(decoder& in, const json& value, bool& out);
bool _decode(decoder& in, const json& value, std::int64_t& out);
bool _decode(decoder& in, const json& value, double& out);
bool _decode(decoder& in, const json& value, std::string& out);
bool _decode(decoder& in, const json& value, json& out);
bool _decode(decoder& in, const json& value, std::vector<bool>& out);

template <class Enum>
  requires std::is_enum_v<Enum>
bool _decode(decoder& in, const json& value, Enum& out) {
  for (int i = 0; value.is_string() && to_string(static_cast<Enum>(i)).data(); ++i) {
    out = static_cast<Enum>(i);
    if (to_string(out) == value.get<std::string_view>()) return true;
  }
  return in.expected("one of its enum's values", value);
}

// Null is also accepted for a field that may only be left out, since servers often write it.
template <class T> bool _decode(decoder& in, const json& value, std::optional<T>& out) {
  return (value.is_null() && !std::is_same_v<T, json>) || _decode(in, value, out.emplace());
}

template <class T> bool _decode(decoder& in, const json& value, nullable<T>& out) {
  if (value.is_null()) out = nullable<T>(nullptr);
  return value.is_null() || _decode(in, value, out.emplace());
}

template <class T> bool _decode(decoder& in, const json& value, box<T>& out) {
  out = value.is_null() ? box<T>(nullptr) : box<T>(T{});
  return value.is_null() || _decode(in, value, *out);
}

template <class T> bool _decode(decoder& in, const json& value, std::vector<T>& out) {
  if (!value.is_array()) return in.expected("an array", value);
  // A vector that grows takes much longer to compile.
  std::vector<T>(value.size()).swap(out);
  for (std::size_t i = 0; i < out.size(); ++i) {
    if (!_decode(in, value[i], out.data()[i])) return in.inside(i);
  }
  return true;
}

template <class T> bool _decode(decoder& in, const json& value, std::map<std::string, T>& out) {
  if (!value.is_object()) return in.expected("an object", value);
  for (const auto& [key, member] : value.items()) {
    T decoded{};
    if (!_decode(in, member, decoded)) return in.inside(key);
    out[key] = std::move(decoded);
  }
  return true;
}

// Takes the first alternative that loses no member of an object, or else the first that fits.
template <class... T> bool _decode(decoder& in, const json& value, std::variant<T...>& out) {
  const auto any = [&] { return (_decode(in, value, out.template emplace<T>()) || ...); };
  const bool exact = std::exchange(in.exact, true), fits = any();
  in.exact = exact;
  return fits || (!exact && any()) || in.expected("one of its union's types", value);
}

// One call of a tool. A failure is thrown as gg::core::api_error.
class call {
public:
  call(std::string_view server, std::string_view tool);
  // One that has begun, for which `send` waits.
  call(std::string_view tool, std::uint32_t id);
  call(const call&) = delete;
  call& operator=(const call&) = delete;
  ~call();

  encoder& arguments() { return arguments_; }

  std::uint32_t begin();
  reply send();

  template <class T> T send() {
    T result{};
    if (!_decode(result_, send_for_structure(), result)) misfit();
    return result;
  }

private:
  void close_arguments();
  void exchange();
  const json& send_for_structure();
  [[noreturn]] void misfit() const;
  [[noreturn]] void fail(const std::string& problem) const;

  std::string_view server_, tool_;
  std::optional<std::uint32_t> begun_;
  encoder arguments_;
  decoder result_;
  json reply_;
};

// A call of a tool that has begun. It is cancelled if the program ends first.
template <class T> struct [[nodiscard]] pending {
  std::string_view tool;
  std::uint32_t id;

  // Waits for the result, which can be taken once.
  T get() const {
    call begun(tool, id);
    if constexpr (std::is_same_v<T, reply>) {
      return begun.send();
    } else {
      return begun.send<T>();
    }
  }
};

} // namespace gg::tools
