// Every program links this export, so it stays clear of the C++ library.
#include <stdlib.h>

#include "guest.h"

namespace {

constexpr const char* operations[] = {
    "files.read_file", "files.write_file", "files.edit_file", "files.list_dir", "files.tree", "files.search",
    "shell.shell",
    "docs.search", "docs.close", "docs.close_all",
    "views.open_file", "views.open_text", "views.open_docs_view", "views.close",
    "session.finish", "session.approve", "session.request_changes",
};

} // namespace

// The bindings free the list and its strings once the host has read them.
void exports_guest_bound_operations(guest_list_string_t* list) {
  list->len = sizeof operations / sizeof *operations;
  list->ptr = static_cast<guest_string_t*>(malloc(list->len * sizeof(guest_string_t)));
  for (size_t i = 0; i < list->len; ++i) guest_string_dup(&list->ptr[i], operations[i]);
}
