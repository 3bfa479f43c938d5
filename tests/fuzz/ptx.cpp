#include "gpu/ptx/parameter_use.h"
#include "gpu/ptx/reader.h"

using namespace gridscope;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    if (const Result<ptx::Module> module = ptx::read({data, size}))
        for (const ptx::Function &function : module->functions) {
            ptx::parameterUses(function, std::vector<Parameter>(function.parameters.size()));
            ptx::followsItsData(function);
        }
    return 0;
}
