#include <gg/tasks.hpp>
