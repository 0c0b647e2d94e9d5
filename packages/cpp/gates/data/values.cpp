#include <algorithm>
#include <cstdio>
#include <format>
#include <gg.hpp>
#include <stdio.h>

int main() {
  const auto matches = gg::files::search("hit");
  const auto counted = std::ranges::count(gg::shell::run("seq 1 10000").output, '\n');
  const auto upper = gg::shell::run("tr a-z A-Z; printf e >&2", {}, "abc");
  std::fputs(upper.stdout.c_str(), stdout);
  gg::files::write_bytes("out.bin", gg::files::read_bytes("in.bin"));
  const auto stat = gg::files::stat("link");
  const auto limited = gg::files::search("hit", {.limit = 1000});
  gg::views::open_text("search", std::format("{} {} {}", matches.size(), limited.size(), matches[0].text.size()));
  gg::views::open_text("shell", std::format("{} {} {}", counted, upper.stdout, upper.stderr));
  gg::views::open_text("stat", std::format("{} {:o} {:.1f} {}", stat.size, stat.mode, stat.modified, *stat.link_target));
}
