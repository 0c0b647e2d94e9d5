#include <gg/shell.hpp>
#include <gg/views.hpp>

int main() {
  const auto first = gg::shell::run_async("FIRST"), second = gg::shell::run_async("SECOND");
  gg::views::open_text("outputs", first.get().output + second.get().output);
}
