// A small SDK with one of everything. It includes nothing, so clang reads it at once.
namespace std {
template <class T> struct optional {};
template <class... T> struct variant {};
} // namespace std

namespace gg {

/// Keep a list.
///
/// <ggmodule>tasks</ggmodule>
namespace tasks {

/// A failure.
class failure {
public:
  /// Its number.
  int code() const { return code_; }

private:
  /// Private, however it is documented.
  int code_;
};

/// How urgent a task is.
enum class urgency {
  /// It can wait.
  low,
  // Not for models.
  secret,
};

/// How to add a task.
struct add_options {
  /// The task's
  /// note.
  std::optional<int> note;
  /// Its urgency.
  urgency level = urgency::low;
  // Not for models.
  int secret_field;
};

/// A task.
struct task {
  /// Marks this task done.
  ///
  /// <ggop-alias>tasks.complete_task</ggop-alias>
  void complete() const;

  /** Not for models. */
  void secret_method();
};

/// A task or a failure.
using outcome = std::variant<task, failure>;

/// Adds a task.
///
/// It is kept in a `std::vector<task>`
/// & never lost – ever.
///
/// \code
/// if (true)
///   add_task(1);
/// \endcode
///
/// \param id The task's
/// id.
/// \param options The rest.
/// \returns The task.
/// \throws failure if the id is taken.
///
/// <ggop>tasks.add_task</ggop>
outcome add_task(int id, const add_options& options = {});

/// Marks a task done.
///
/// \param number Its number.
///
/// <ggop>tasks.complete_task</ggop>
void complete_task(int number);

/// Marks a task done.
///
/// \param name Its name.
///
/// <ggop>tasks.complete_task</ggop>
void complete_task(const char* name = "last");

// Not for models.
void secret_function();

} // namespace tasks
} // namespace gg
