#include "gpu/model/validation.h"
#include "gpu/source/launch_text.h"
#include "gpu/source/place_text.h"
#include "gpu/source/program_text.h"
#include "gpu/source/punctuation.h"
#include "gpu/source/types.h"

using namespace gridscope;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    const std::string text(data, size);
    if (const auto parsed = parseLaunch(text))
        hasLegalShape(parsed->launch);
    (void)parseShape(text);
    (void)parseSize(text);
    (void)parseDestination(text, {{7, 5}, {8, 4, 2}}, {});
    firstLaunchFor({"kernel.cu", {}, text, {}});
    sharedElementType(text, "tile");
    findForeignPunctuation(text, "kernel.cu");
    return 0;
}
