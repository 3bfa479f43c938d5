#pragma once

#include "gpu/emulate/run/core.h"

#include <utility>

namespace gridscope::emulate {

struct Operation {
    Handler run = nullptr;
    size_t operands = 0;
};

template <class Function, class Signature = decltype(&Function::operator())>
struct Lanewise;

template <class Function, class Value, class... Operands>
struct Lanewise<Function, Value (Function::*)(Operands...) const> {
    static constexpr size_t operands = sizeof...(Operands);

    static void run(Core &core, const Op &op, Mask lanes)
    {
        apply(core, op, lanes, std::index_sequence_for<Operands...>());
    }

    template <size_t... Position>
    static void apply(Core &core, const Op &op, Mask lanes, std::index_sequence<Position...>)
    {
        const std::array<const uint64_t *, operands> in{core.in(op.in[Position]).data()...};
        const auto at = [&](int lane) {
            return bitsOf<Value>(Function()(valueOf<Operands>(in[Position][lane])...));
        };
        Row &out = core.out(op.out[0]);
        if (lanes != allLanes)
            return forEachLane(lanes, [&](int lane) { out[lane] = at(lane); });
#ifndef __clang__
#pragma GCC ivdep // rows are the same or apart, and never overlap
#endif
        for (int lane = 0; lane < lanesPerWarp; ++lane)
            out[lane] = at(lane);
    }
};

// Makes a function of one lane's values into an operation on registers. Its signature gives their types.
template <class Function>
constexpr Operation lanewise(Function)
{
    return {&Lanewise<Function>::run, Lanewise<Function>::operands};
}

inline constexpr Operation copyBits = lanewise([](uint64_t a) { return a; });

} // namespace gridscope::emulate
