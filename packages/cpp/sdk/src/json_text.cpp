#include "json_text.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "utf8.hpp"

namespace gg::wire {

void append_quoted(std::string& out, std::string_view text) {
  constexpr std::string_view plain = "\"\\\n\r\t", escaped = "\"\\nrt", hex = "0123456789abcdef";
  out += '"';
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && c != '"' && c != '\\') {
      out += c;
    } else if (const std::size_t i = plain.find(c); i != plain.npos) {
      out.append(1, '\\').append(1, escaped[i]);
    } else {
      out.append("\\u00").append(1, hex[byte >> 4]).append(1, hex[byte & 15]);
    }
  }
  out += '"';
}

// std::to_chars would link several times as much code, which the engine compiles on every turn.
std::string number_text(double value) {
  char digits[32];
  for (int precision = 15; precision <= 17; ++precision) {
    std::snprintf(digits, sizeof digits, "%.*g", precision, value);
    if (std::strtod(digits, nullptr) == value) break;
  }
  return digits;
}

std::string glimpse(const json& value) {
  if (value.is_array() || value.is_object()) return value.type_name();
  constexpr std::size_t longest = 60;
  std::string text = value.dump();
  if (text.size() > longest) {
    text.resize(utf8_prefix(std::string_view(text).substr(0, longest)));
    text += "…";
  }
  return text;
}

namespace {

void new_line(std::string& out, int indent, int depth) {
  if (indent >= 0) out.append(1, '\n').append(static_cast<std::size_t>(indent) * depth, ' ');
}

void append_value(std::string& out, const json& value, int indent, int depth) {
  if (value.is_string()) {
    append_quoted(out, value.get<std::string_view>());
  } else if (value.is_boolean()) {
    out += value.get<bool>() ? "true" : "false";
  } else if (value.is_integer()) {
    out += std::to_string(value.get<std::int64_t>());
  } else if (value.is_number() && std::isfinite(value.get<double>())) {
    out += number_text(value.get<double>());
  } else if (value.is_array() || value.is_object()) {
    const bool keyed = value.is_object();
    out += keyed ? '{' : '[';
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (i > 0) out += ',';
      new_line(out, indent, depth + 1);
      if (keyed) {
        append_quoted(out, value.items()[i].key);
        out += indent >= 0 ? ": " : ":";
      }
      append_value(out, keyed ? value.items()[i].value : value[i], indent, depth + 1);
    }
    if (!value.empty()) new_line(out, indent, depth);
    out += keyed ? '}' : ']';
  } else {
    out += "null";
  }
}

} // namespace
} // namespace gg::wire

std::string gg::json::dump(int indent) const {
  std::string out;
  wire::append_value(out, *this, indent, 0);
  return out;
}
