#include <gg/json.hpp>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace gg {

class json_parser {
public:
  explicit json_parser(std::string_view text) : text_(text) {}

  json document() {
    accept("\xEF\xBB\xBF");
    json parsed = value(0);
    skip_space();
    if (at_ < text_.size()) fail("the end of the text");
    return parsed;
  }

private:
  static constexpr int deepest = 500;

  [[noreturn]] void fail(const char* wanted) const {
    throw json_error(std::string("invalid JSON: expected ") + wanted + " at byte offset " + std::to_string(at_));
  }

  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  bool accept(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }

  bool accept(std::string_view word) {
    if (!text_.substr(at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  void skip_space() {
    while (peek() == ' ' || peek() == '\n' || peek() == '\r' || peek() == '\t') ++at_;
  }

  bool punctuation(char c) {
    skip_space();
    return accept(c);
  }

  json value(int depth) {
    if (depth > deepest) fail("no more than 500 levels");
    if (punctuation('"')) return string();
    if (accept('[')) return array(depth);
    if (accept('{')) return object(depth);
    if (accept("null")) return nullptr;
    if (accept("true")) return true;
    if (accept("false")) return false;
    return number();
  }

  json array(int depth) {
    json items = json::array();
    if (punctuation(']')) return items;
    do items.push_back(value(depth + 1));
    while (punctuation(','));
    if (!accept(']')) fail("a comma or ]");
    return items;
  }

  json object(int depth) {
    json members = json::object();
    if (punctuation('}')) return members;
    do {
      if (!punctuation('"')) fail("a key");
      std::string key = string();
      if (!punctuation(':')) fail("a colon");
      members.append(std::move(key), value(depth + 1));
    } while (punctuation(','));
    if (!accept('}')) fail("a comma or }");
    return members;
  }

  void digits(const char* wanted) {
    if (peek() < '0' || peek() > '9') fail(wanted);
    while (peek() >= '0' && peek() <= '9') ++at_;
  }

  json number() {
    const std::size_t start = at_;
    accept('-');
    if (!accept('0')) digits("a value");
    const std::size_t whole_end = at_;
    if (accept('.')) digits("a digit");
    if (accept('e') || accept('E')) {
      if (!accept('+')) accept('-');
      digits("a digit");
    }
    std::int64_t whole = 0;
    if (at_ == whole_end && std::from_chars(text_.data() + start, text_.data() + at_, whole).ec == std::errc()) return whole;
    const double real = std::strtod(std::string(text_.substr(start, at_ - start)).c_str(), nullptr);
    if (!std::isfinite(real)) {
      at_ = start;
      fail("a number that fits a double");
    }
    return real;
  }

  // Reads from after the opening quote.
  std::string string() {
    constexpr std::string_view escaped = "\"\\/bfnrt", plain = "\"\\/\b\f\n\r\t";
    std::string text;
    for (;;) {
      const std::size_t start = at_;
      while (static_cast<unsigned char>(peek()) >= ' ' && peek() != '"' && peek() != '\\') ++at_;
      text.append(text_.substr(start, at_ - start));
      if (accept('"')) return text;
      if (!accept('\\')) fail("a closing quote");
      if (accept('u')) {
        append_utf8(text, code_point());
      } else if (const std::size_t i = escaped.find(peek()); i != escaped.npos) {
        text += plain[i];
        ++at_;
      } else {
        fail("an escape");
      }
    }
  }

  unsigned code_unit() {
    unsigned unit = 0;
    for (int i = 0; i < 4; ++i, ++at_) {
      const std::size_t digit = std::string_view("0123456789abcdefABCDEF").find(peek());
      if (digit == std::string_view::npos) fail("a hexadecimal digit");
      unit = unit << 4 | (digit < 16 ? digit : digit - 6);
    }
    return unit;
  }

  // Half a surrogate pair becomes U+FFFD.
  unsigned code_point() {
    const unsigned first = code_unit();
    if (first < 0xD800 || first > 0xDFFF) return first;
    const std::size_t after = at_;
    if (first < 0xDC00 && accept("\\u")) {
      const unsigned second = code_unit();
      if (second >= 0xDC00 && second <= 0xDFFF) return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
    }
    at_ = after;
    return 0xFFFD;
  }

  static void append_utf8(std::string& text, unsigned point) {
    constexpr unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    text += static_cast<char>(leads[trailing] | point >> 6 * trailing);
    while (trailing-- > 0) text += static_cast<char>(0x80 | (point >> 6 * trailing & 0x3F));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

json json::parse(std::string_view text) { return json_parser(text).document(); }

} // namespace gg
