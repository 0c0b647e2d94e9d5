#include <gg/skills.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::skills {

std::string read_skill(std::string_view name) {
  const wire::call call("read_skill");
  return wire::take(call(gg_sandbox_skills_read_skill, call.text("name", name)));
}

} // namespace gg::skills
