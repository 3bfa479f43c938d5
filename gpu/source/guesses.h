#pragma once

#include "gpu/model/trace.h"

namespace gridscope {

// What the kernel would be given that was neither typed nor read with certainty from its source.
Guesses guessesIn(const Setup &setup, const Kernel &kernel);

// Gives the setup the launch that its source has, or else a small one that it remembers as a guess.
void takeLaunchFrom(const KernelSource &source, Setup &setup);

} // namespace gridscope
