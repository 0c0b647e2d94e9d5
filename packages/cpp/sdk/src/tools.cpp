#include <gg/tools.hpp>

#include <cmath>

#include "call.hpp"
#include "json_text.hpp"
#include "take.hpp"
#include "utf8.hpp"

namespace gg::tools {

void encoder::separate() {
  if (!json_.empty() && json_.back() != '{' && json_.back() != '[' && json_.back() != ':') json_ += ',';
}

void encoder::open(char bracket) {
  separate();
  json_ += bracket;
  ++depth_;
}

void encoder::close(char bracket) {
  json_ += bracket;
  --depth_;
}

void encoder::key(std::string_view name) {
  if (depth_ == 1) argument_ = name;
  text(name);
  json_ += ':';
}

void encoder::literal(std::string_view token) {
  separate();
  json_ += token;
}

void encoder::text(std::string_view value) {
  if (const std::size_t valid = wire::utf8_prefix(value); valid != value.size()) {
    reject(" must be UTF-8, but is not at byte offset " + std::to_string(valid));
  }
  separate();
  wire::append_quoted(json_, value);
}

void encoder::reject(std::string_view words) {
  if (problem_.empty()) problem_.append(wire::repaired(argument_)).append(words);
}

void _encode(encoder& out, std::nullptr_t) { out.literal("null"); }
void _encode(encoder& out, bool value) { out.literal(value ? "true" : "false"); }
void _encode(encoder& out, std::int64_t value) { out.literal(std::to_string(value)); }
void _encode(encoder& out, std::string_view value) { out.text(value); }
void _encode(encoder& out, const std::string& value) { out.text(value); }

void _encode(encoder& out, double value) {
  if (!std::isfinite(value)) out.reject(" holds a number that is not finite");
  out.literal(wire::number_text(value));
}

void _encode(encoder& out, const json& value) {
  if (value.is_object()) {
    out.open('{');
    for (const auto& [key, member] : value.items()) out.required(key, member);
    out.close('}');
  } else if (value.is_array()) {
    out.open('[');
    for (const json& item : value) _encode(out, item);
    out.close(']');
  } else if (value.is_string()) {
    out.text(value.get<std::string_view>());
  } else if (value.is_number() && !value.is_integer()) {
    _encode(out, value.get<double>());
  } else {
    out.literal(value.dump());
  }
}

bool decoder::expected(const char* wanted, const json& found) {
  path_.clear();
  problem_.assign(" must be ").append(wanted).append(", but is ").append(wire::glimpse(found));
  return false;
}

bool decoder::inside(std::string_view key) {
  path_.insert(0, std::string(".").append(key));
  return false;
}

bool decoder::inside(std::size_t index) {
  path_.insert(0, "[" + std::to_string(index) + "]");
  return false;
}

fields::fields(decoder& in, const json& object) : in_(in), object_(object), fits_(object.is_object() || in.expected("an object", object)) {}

const json* fields::next(std::string_view name, bool required) {
  if (!fits_) return nullptr;
  const json* value = object_.find(name);
  if (value) {
    ++found_;
  } else if (required) {
    in_.path_.clear();
    in_.problem_ = " is missing";
    fits_ = in_.inside(name);
  }
  return value;
}

bool fields::done() { return fits_ && (!in_.exact || found_ == object_.size()); }

namespace {

template <class T> bool scalar(decoder& in, const json& value, T& out, bool fits, const char* wanted) {
  if (fits) out = value.get<T>();
  return fits || in.expected(wanted, value);
}

constexpr const char* operation = "call";

} // namespace

bool _decode(decoder& in, const json& value, bool& out) { return scalar(in, value, out, value.is_boolean(), "a boolean"); }
bool _decode(decoder& in, const json& value, std::int64_t& out) { return scalar(in, value, out, value.is_integer(), "an integer"); }
bool _decode(decoder& in, const json& value, double& out) { return scalar(in, value, out, value.is_number(), "a number"); }
bool _decode(decoder& in, const json& value, std::string& out) { return scalar(in, value, out, value.is_string(), "a string"); }

bool _decode(decoder&, const json& value, json& out) {
  out = value;
  return true;
}

bool _decode(decoder& in, const json& value, std::vector<bool>& out) {
  if (!value.is_array()) return in.expected("an array", value);
  for (const json& item : value) {
    bool flag = false;
    if (!_decode(in, item, flag)) return in.inside(out.size());
    out.push_back(flag);
  }
  return true;
}

call::call(std::string_view server, std::string_view tool) : server_(server), tool_(tool) { arguments_.open('{'); }
call::call(std::string_view tool, std::uint32_t id) : tool_(tool), begun_(id) {}
call::~call() = default;

void call::close_arguments() {
  if (!arguments_.problem_.empty()) throw core::api_error(core::error_code::invalid_argument, operation, arguments_.problem_);
  arguments_.close('}');
}

std::uint32_t call::begin() {
  close_arguments();
  const wire::call host(operation);
  const gg_sandbox_overlap_tool_call_t lent{host.text("server", server_), host.text("tool", tool_),
                                            host.text("arguments", arguments_.json_)};
  return host(gg_sandbox_overlap_begin, gg_sandbox_overlap_option_tool_call_t{true, lent}, gg_sandbox_overlap_option_command_call_t{});
}

void call::exchange() {
  if (!begun_) close_arguments();
  const wire::call host(operation);
  const std::string text = wire::take(begun_ ? host.ended(*begun_).reply.val
                                             : host(gg_sandbox_tools_call, host.text("server", server_), host.text("tool", tool_),
                                                    host.text("arguments", arguments_.json_)));
  try {
    reply_ = json::parse(text);
  } catch (const json_error& error) {
    fail(std::string("cannot be read: ") + error.what());
  }
}

reply call::send() {
  exchange();
  reply result{reply_.value("text", ""), {}, {}};
  json& blocks = reply_["content"];
  for (std::size_t i = 0; i < blocks.size(); ++i) result.content.push_back(std::move(blocks[i]));
  if (reply_.contains("structured")) result.structured = std::move(reply_["structured"]);
  return result;
}

const json& call::send_for_structure() {
  exchange();
  const json* structured = reply_.find("structured");
  if (!structured) fail("has no structured value, though the tool has an output schema");
  return *structured;
}

void call::misfit() const { fail("does not fit its output schema: result" + result_.path_ + result_.problem_); }

void call::fail(const std::string& problem) const {
  throw core::api_error(core::error_code::io_error, operation, std::string("the reply of ").append(tool_).append(" ").append(problem));
}

} // namespace gg::tools
