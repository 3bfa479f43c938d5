#include "gpu/source/place_text.h"

#include "gpu/model/format.h"
#include "gpu/source/lexer.h"

#include <regex>

namespace gridscope {

namespace {

[[noreturn]] void refuse()
{
    raise(Failure::Usage, "Go to takes “block 5,3”, “warp 2”, “thread 3,5” or “global 1000”.");
}

// 1,280,000 is one number where it cannot be an index of that rank.
std::vector<Count> numbersIn(const std::string &text, int rank)
{
    static const std::regex thousands(R"(\s*\d{1,3}(,\d{3})+\s*)");
    const bool isOneNumber = std::regex_match(text, thousands) &&
                             (std::ranges::count(text, ',') >= rank || text.find(",0") != text.npos);
    std::vector<Count> numbers;
    bool inNumber = false;
    for (const char letter : text) {
        const bool isDigit = letter >= '0' && letter <= '9';
        if (isDigit && !inNumber)
            numbers.push_back(0);
        if (isDigit)
            numbers.back() = std::min(numbers.back(), Count{1} << 100) * 10 + (letter - '0');
        inNumber = isDigit || (isOneNumber && letter == ',');
    }
    if (numbers.empty() || numbers.size() > 3)
        refuse();
    return numbers;
}

// One number counts through all dimensions.
Index3 indexIn(std::vector<Count> numbers, Dim3 shape, const char *noun)
{
    if (numbers.size() == 1) {
        if (numbers[0] >= shape.volume())
            raise(Failure::Usage, "There is no {} {}: the last is {}.", noun, grouped(numbers[0]),
                  grouped(shape.volume() - 1));
        return shape.unflatten(uint64_t(numbers[0]));
    }
    numbers.resize(3);
    for (int axis = 0; axis < 3; ++axis)
        if (numbers[axis] >= shape[axis])
            raise(Failure::Usage, "There is no {} with {} = {}: the last is {}.", noun, "xyz"[axis],
                  grouped(numbers[axis]), grouped(shape[axis] - 1));
    return {uint64_t(numbers[0]), uint64_t(numbers[1]), uint64_t(numbers[2])};
}

Selection globalThread(const std::vector<Count> &numbers, const Launch &launch)
{
    const auto [x, y, z] = launch.block;
    if (numbers.size() > 1) {
        const Index3 at = indexIn(numbers, launch.extent(), "thread");
        return {{at.x / x, at.y / y, at.z / z}, {at.x % x, at.y % y, at.z % z}};
    }
    if (numbers[0] >= launch.threads())
        raise(Failure::Usage, "There is no global index {}: the last is {}.", grouped(numbers[0]),
              grouped(launch.threads() - 1));
    return {launch.grid.unflatten(uint64_t(numbers[0] / launch.block.volume())),
            launch.block.unflatten(uint64_t(numbers[0] % launch.block.volume()))};
}

void apply(const std::string &word, const std::string &digits, const Launch &launch, Destination &to)
{
    const auto means = [&](std::string_view name) { return !word.empty() && name.starts_with(word); };
    const int rank = std::max(launch.grid.rank(), launch.block.rank());
    if (means("blockidx") || (word.empty() && numbersIn(digits, launch.grid.rank()).size() > 1)) {
        to.selection.block = indexIn(numbersIn(digits, launch.grid.rank()), launch.grid, "block");
        to.level = std::max(to.level, Level::Block);
    } else if (means("warp")) {
        const Index3 warp = indexIn(numbersIn(digits, 1), {uint64_t(launch.blockWarps())}, "warp");
        to.selection.thread = launch.block.unflatten(warp.x * lanesPerWarp);
        to.level = std::max(to.level, Level::Warp);
    } else if (means("threadidx") || word == ":") {
        to.selection.thread = indexIn(numbersIn(digits, launch.block.rank()), launch.block, "thread");
        to.level = Level::Thread;
    } else if (means("globalindex") || means("index") || word.empty()) {
        to = {globalThread(numbersIn(digits, word.empty() ? launch.grid.rank() : rank), launch),
              Level::Thread};
    } else {
        refuse();
    }
}

} // namespace

Result<Destination> parseDestination(std::string_view text, const Launch &launch, Selection from)
{
    return capture([&] {
        static const std::regex clause(R"(\s*(?:(?:of|in) )?(:|[a-z ]*)[\s:=#]*([\s(]*\d[\d\s,()]*))");
        constexpr size_t longest = 256;
        std::string rest = lowercase(text.substr(0, longest));
        Destination to{from, Level::Grid};
        do {
            std::smatch match;
            if (text.size() > longest ||
                !std::regex_search(rest, match, clause, std::regex_constants::match_continuous))
                refuse();
            std::string word = match[1];
            std::erase(word, ' ');
            // In `5:3`, as in --select, the 5 is a block.
            if (word.empty() && match.suffix().str().starts_with(':'))
                word = "block";
            apply(word, match[2], launch, to);
            rest = match.suffix().str();
        } while (!rest.empty());
        return to;
    });
}

} // namespace gridscope
