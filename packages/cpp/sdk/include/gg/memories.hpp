#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Keep notes and reusable code that outlast a compaction.
///
/// gg holds them, outside the workspace. You have the calls of one of three arrangements: a scratchpad whose every body
/// stays in your context, an index of names and descriptions that stays there, or a store that you search by keyword.
///
/// <ggmodule>memories</ggmodule>
namespace memories {

/// How full your memories are. A limit that is off has no value.
struct memory_usage {
  /// How many memories there are.
  std::size_t count;
  /// How many there may be.
  std::optional<std::size_t> max_count;
  /// The characters in all the bodies.
  std::size_t total_chars;
  /// The most that all the bodies may hold.
  std::optional<std::size_t> max_total_chars;
  /// The characters in the index, if you have one.
  std::optional<std::size_t> index_chars;
  /// The most that the index may hold.
  std::optional<std::size_t> max_index_chars;
};

/// The code that a memory may carry. Each part may have 32,768 characters, and takes no room in your context.
struct memory_code {
  /// The source of a module, written as a header. Once it is loaded, you are shown its functions. For a memory named
  /// `csv-tools`, later programs write `import lib.csv_tools;` and find them in the namespace `lib::csv_tools`.
  std::optional<std::string> code;
  /// A whole program, which runs after yours each time that the memory is loaded.
  std::optional<std::string> on_use;
};

/// One memory that a search found.
struct memory_hit {
  /// Its name.
  std::string name;
  /// What it is about.
  std::string description;
  /// Those of the keywords that it holds.
  std::vector<std::string> matched;
  /// How often they occur in it, all told.
  std::size_t occurrences;
  /// Up to 240 characters of its body, round the first match.
  std::string excerpt;

  /// Returns this memory's whole body, and loads its code.
  ///
  /// \throws gg::core::api_error `not_found` if it has since been deleted.
  ///
  /// <ggop-alias>memories.read_memory</ggop-alias>
  std::string read() const;
};

/// Adds a memory to your scratchpad, where its body stays in your context.
///
/// Its code, if it has any, is loaded at once.
///
/// \code
/// gg::memories::write_memory("build", "How to run the tests", "Run `make check` at the root.");
/// \endcode
///
/// \param name A new name, made of letters, digits, `-`, `_` and `.`.
/// \param description What it is about, in at most 256 characters.
/// \param body The text to remember.
/// \param options Its module and its on-use script.
/// \throws gg::core::api_error `conflict` if the name is taken, `limit_exceeded` if it does not fit, and
/// `invalid_argument` if the name is malformed, a text is blank or the code does not compile.
///
/// <ggop>memories.write_memory</ggop>
memory_usage write_memory(std::string_view name, std::string_view description, std::string_view body, const memory_code& options = {});

/// Replaces the whole of a memory on your scratchpad.
///
/// Code that you do not pass again is erased. Code that you pass is loaded at once.
///
/// \param name The memory's name.
/// \param description What it is about, in at most 256 characters.
/// \param body The new text.
/// \param options Its module and its on-use script.
/// \throws gg::core::api_error `not_found` if there is no such memory, `limit_exceeded` if it does not fit, and
/// `invalid_argument` if a text is blank or the code does not compile.
///
/// <ggop>memories.update_memory</ggop>
memory_usage update_memory(std::string_view name, std::string_view description, std::string_view body, const memory_code& options = {});

/// Stores a new memory, whose body stays out of your context.
///
/// Its code, if it has any, is loaded when you read the memory.
///
/// \param name A new name, made of letters, digits, `-`, `_` and `.`.
/// \param description What it is about, in at most 256 characters. It may be empty if you have no index.
/// \param body The text to remember.
/// \param options Its module and its on-use script.
/// \throws gg::core::api_error `conflict` if the name is taken, `limit_exceeded` if it or the index would be too long,
/// and `invalid_argument` if the name is malformed or a text is blank.
///
/// <ggop>memories.create_memory</ggop>
memory_usage create_memory(std::string_view name, std::string_view description, std::string_view body, const memory_code& options = {});

/// Returns a memory's body, and loads its code.
///
/// To see the body yourself, open it as a view.
///
/// \code
/// gg::views::open_text("build", gg::memories::read_memory("build"));
/// \endcode
///
/// \param name The memory's name.
/// \returns The body. If the code does not compile, the errors follow it.
/// \throws gg::core::api_error `not_found` if there is no such memory.
///
/// <ggop>memories.read_memory</ggop>
std::string read_memory(std::string_view name);

/// Replaces one piece of text in a memory's body.
///
/// \param name The memory's name.
/// \param search The exact text to find, which must occur once.
/// \param replace What to put in its place.
/// \throws gg::core::api_error `not_found` if the memory or the text is missing, `conflict` if the text occurs more than
/// once, `invalid_argument` if it is empty or no body would be left, and `limit_exceeded` if the body would be too long.
///
/// <ggop>memories.edit_memory</ggop>
memory_usage edit_memory(std::string_view name, std::string_view search, std::string_view replace);

/// Finds the memories whose name, description or body holds any of some keywords.
///
/// \code
/// for (const auto& hit : gg::memories::search_memories({"deploy", "staging"})) {
///   gg::views::open_text(hit.name, hit.read());
/// }
/// \endcode
///
/// \param keywords What to look for, in any letter case. Part of a word matches too.
/// \returns The best hits first: those with more of the keywords, and then those that hold them more often.
/// \throws gg::core::api_error `invalid_argument` if every keyword is blank, and `limit_exceeded` if there are more
/// than 256.
///
/// <ggop>memories.search_memories</ggop>
std::vector<memory_hit> search_memories(const std::vector<std::string>& keywords);

/// Deletes a memory, and unloads its code.
///
/// \param name The memory's name.
/// \throws gg::core::api_error `not_found` if there is no such memory.
///
/// <ggop>memories.delete_memory</ggop>
memory_usage delete_memory(std::string_view name);

} // namespace memories
} // namespace gg
