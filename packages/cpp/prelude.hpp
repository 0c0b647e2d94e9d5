// The library set: the standard headers that a program may include, which the catalogue lists under these headings.
// Nothing includes this file into a program. The build compiles it, so that every header here is known to work.

// == Containers ==
#include <array>
#include <bitset>
#include <deque>
#include <flat_map>
#include <forward_list>
#include <list>
#include <map>
#include <mdspan>
#include <queue>
#include <set>
#include <span>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// == Algorithms and ranges ==
#include <algorithm>
#include <iterator>
#include <numeric>
#include <ranges>

// == Text ==
#include <cctype>
#include <charconv>
#include <cstring>
#include <cwchar>
#include <cwctype>
#include <format>
#include <locale>
#include <regex>
#include <string>
#include <string_view>

// == Input and output ==
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <ostream>
#include <print>
#include <sstream>
#include <streambuf>

// == Numbers ==
#include <bit>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>
#include <ratio>
#include <valarray>

// == Utilities ==
#include <any>
#include <compare>
#include <concepts>
#include <coroutine>
#include <cstdarg>
#include <cstddef>
#include <cstdlib>
#include <expected>
#include <functional>
#include <initializer_list>
#include <optional>
#include <source_location>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <utility>
#include <variant>
#include <version>

// == Memory ==
#include <memory>
#include <memory_resource>
#include <new>
#include <scoped_allocator>

// == Errors ==
#include <cassert>
#include <cerrno>
#include <exception>
#include <stdexcept>
#include <system_error>

// == Time ==
#include <chrono>
#include <ctime>

// == Concurrency, on one thread ==
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
