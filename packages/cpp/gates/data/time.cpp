#include <ctime>
#include <format>
#include <gg/views.hpp>

int main() {
  const std::time_t moment = 1767297600;
  const std::tm local = *std::localtime(&moment);
  std::tm clock{.tm_hour = 5, .tm_mday = 8, .tm_mon = 2, .tm_year = 126, .tm_isdst = -1};
  gg::views::open_text("time", std::format("{} {} {}", local.tm_mday, local.tm_hour, std::mktime(&clock)));
}
