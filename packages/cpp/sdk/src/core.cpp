#include <gg/core.hpp>

#include <utility>

namespace gg::core {
namespace {

// The codes as every language reports them, in the order of error_code.
constexpr const char* code_names[] = {
    "invalid-argument", "not-found", "conflict", "refused", "unavailable", "limit-exceeded", "io-error", "other",
};

std::string describe(error_code code, std::string operation, const std::string& message) {
  operation.append(" failed with ").append(code_names[static_cast<int>(code)]).append(": ").append(message);
  return operation;
}

} // namespace

api_error::api_error(error_code code, std::string operation, std::string message)
    : std::runtime_error(describe(code, operation, message)), code_(code), operation_(std::move(operation)), message_(std::move(message)) {}

} // namespace gg::core
