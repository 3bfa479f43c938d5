#include "app/session/catalog.h"
#include "gpu/model/occupancy.h"
#include "tests/support/check.h"
#include "tests/support/property.h"

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#define HAS_ORACLE
#endif

using namespace gridscope;

class OccupancyOracleTest : public QObject {
    Q_OBJECT

#ifdef HAS_ORACLE
    static cudaOccResult askNvidia(const Launch &launch, const Device &device, const Resources &resources)
    {
        cudaOccDeviceProp properties;
        properties.computeMajor = device.major;
        properties.computeMinor = device.minor;
        properties.maxThreadsPerBlock = 1024;
        properties.maxThreadsPerMultiprocessor = device.threadsPerSm;
        properties.regsPerBlock = properties.regsPerMultiprocessor = 65536;
        properties.warpSize = 32;
        properties.sharedMemPerBlock = 49152;
        properties.sharedMemPerMultiprocessor = device.sharedPerSm;
        properties.numSms = device.sms;
        properties.sharedMemPerBlockOptin = device.sharedOptInPerBlock;
        properties.reservedSharedMemPerBlock = device.sharedReservedPerBlock;
        cudaOccFuncAttributes function;
        function.maxThreadsPerBlock = 1024;
        function.numRegs = resources.registers;
        function.sharedSizeBytes = resources.staticSharedBytes;
        function.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
        function.maxDynamicSharedSizeBytes = device.sharedOptInPerBlock - resources.staticSharedBytes;
        function.numBlockBarriers = resources.barriers;
        const cudaOccDeviceState state;
        cudaOccResult result{};
        RC_ASSERT(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &function, &state,
                                                          launch.blockThreads(),
                                                          launch.sharedBytes) == CUDA_OCC_SUCCESS);
        return result;
    }

    static void compare(const Device &device)
    {
        const Resources resources{anyOf(1, device.registersPerThread >> anyOf(0, 3)),
                                  uint64_t(anyOf(0, 1) * anyOf(0, 8192)), anyOf(0, 4)};
        const int shared =
            anyOf(0, device.sharedOptInPerBlock - int(resources.staticSharedBytes)) >> anyOf(0, 12);
        const Launch launch{{1}, {uint64_t(anyOf(1, 1024 >> anyOf(0, 4)))}, uint64_t(shared), true};
        const cudaOccResult theirs = askNvidia(launch, device, resources);
        const Occupancy ours = occupancyOf(launch, device, resources);
        RC_ASSERT(ours.blocksPerSm == theirs.activeBlocksPerMultiprocessor);
        unsigned limiters = 0;
        for (const Limiter limiter : ours.limiters)
            limiters |= 1U << int(limiter); // the header's flags are in the same order
        // The header sets its other flags before it looks at barriers, and does not clear them.
        const unsigned compared = limiters == OCC_LIMIT_BARRIERS ? limiters : 31;
        RC_ASSERT(limiters == (theirs.limitingFactors & compared));
    }
#endif

private slots:
    void initTestCase()
    {
#ifndef HAS_ORACLE
        QSKIP("Needs the CUDA Toolkit.");
#endif
    }

    void everyPresetAgreesWithNvidiasHeader()
    {
#ifdef HAS_ORACLE
        for (const Device &device : catalog::presets())
            QVERIFY2(holds([&] { compare(device); }), device.id.c_str());
#endif
    }
};

RUNNABLE_TEST(OccupancyOracleTest)
#include "occupancy_oracle_test.moc"
