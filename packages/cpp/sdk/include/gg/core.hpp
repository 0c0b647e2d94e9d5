#pragma once

#include <stdexcept>
#include <string>
#include <variant>

namespace gg {

/// The exception that a failed call throws, and the types that several modules share.
///
/// <ggmodule>core</ggmodule>
namespace core {

/// Why a call failed.
enum class error_code {
  /// An argument was blank, malformed or out of range.
  invalid_argument,
  /// What the call named does not exist.
  not_found,
  /// The call clashes with the current state, as a duplicate or an ambiguous match does.
  conflict,
  /// The call is barred, as one on a path outside the workspace is.
  refused,
  /// This agent was not granted the operation.
  unavailable,
  /// A cap or a timeout was reached.
  limit_exceeded,
  /// The operating system or a child process failed.
  io_error,
  /// gg itself failed.
  other,
};

/// The exception that every gg function throws when it fails.
///
/// `what()` holds the operation, the code and the message. Branch on `code()`, not on the text.
///
/// \code
/// try {
///   gg::files::read_file("notes.md");
/// } catch (const gg::core::api_error& e) {
///   if (e.code() != gg::core::error_code::not_found) throw;
/// }
/// \endcode
class api_error : public std::runtime_error {
public:
  // Only the SDK has a reason to make one.
  api_error(error_code code, std::string operation, std::string message);

  /// Why the call failed.
  error_code code() const noexcept { return code_; }
  /// The operation that failed, such as `read_file`.
  const std::string& operation() const noexcept { return operation_; }
  /// What went wrong, without the operation and the code.
  const std::string& message() const noexcept { return message_; }

private:
  error_code code_;
  std::string operation_;
  std::string message_;
};

/// The edit that leaves a field as it is.
struct keep {};

/// The edit that removes a field's value.
struct clear {};

/// A change to an optional text field: keep it, which is the default, clear it, or set it to a string.
using edit = std::variant<keep, clear, std::string>;

} // namespace core
} // namespace gg
