#include <vector>
namespace {
std::vector<int> none;
}
inline int answer() { return none[3]; }
