#include <gg.hpp>
#include <string>

int main() {
  std::string summary = "NAME(";
  for (const auto& result : gg::delegation::wait_for_subagents()) {
    summary += result.summary;
  }
  gg::session::finish(summary + ")");
}
