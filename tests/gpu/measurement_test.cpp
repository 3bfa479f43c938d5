#include "app/cli/runner.h"
#include "app/session/catalog.h"
#include "app/session/files.h"
#include "app/session/source_files.h"
#include "gpu/model/occupancy.h"
#include "tests/support/check.h"
#include "tests/support/command.h"
#include "tests/support/fixtures.h"

#include <QLibrary>
#include <QStandardPaths>

using namespace gridscope;
using namespace gridscope::cli;

class MeasurementTest : public QObject {
    Q_OBJECT

    Runner m_runner{{}};

    static Setup setupOf(const std::string &kernel, const Launch &launch, const ArgumentTexts &arguments = {})
    {
        const auto *builtIn = catalog::kernelNamed(kernel);
        return {builtIn ? builtIn->source : loadKernel({"tests/data/trouble.cu", {}}, kernel).value(),
                launch,
                arguments,
                {},
                "cuda:0"};
    }

    static Result<Summary> run(const Setup &setup, Runner &runner)
    {
        const Outcome outcome = runner.perform(protocol::Request::Run, {setup, {}});
        return outcome.error ? Result<Summary>(tl::unexpected(*outcome.error)) : outcome.summary;
    }
    Result<Summary> run(const Setup &setup) { return run(setup, m_runner); }

private slots:
    void initTestCase()
    {
        if (!hasGpu())
            QSKIP("Needs an NVIDIA GPU.");
    }

    void recordsEveryThreadOnceAndWhereItSaysItRan()
    {
        for (const Launch &launch : {Launch{{1}, {10}},
                                     {{7}, {1024}},
                                     {{3, 2}, {4, 3}},
                                     {{9, 7}, {11, 7}},
                                     {{2, 3, 4}, {5, 3, 7}}}) {
            const auto summary = run(setupOf("whereabouts", launch));
            VERIFY_OK(summary);
            QVERIFY(saveCsv(*summary->trace, scratchPath("threads.csv")));
            QStringList recorded;
            for (const QStringList &row : csvRows(scratchPath("threads.csv")))
                recorded << (row.first(6) << row[7] << row[8]).join(',');
            QStringList printed = asText(summary->trace->output).split('\n', Qt::SkipEmptyParts);
            recorded.sort();
            printed.sort();
            QCOMPARE(recorded.removeDuplicates(), 0);
            QCOMPARE(recorded.size(), qsizetype(launch.threads()));
            QCOMPARE(recorded, printed);
        }
    }

    void theProbeChangesNoResult()
    {
        for (const auto &kernel : catalog::kernels())
            for (const Launch &launch : {kernel.launch, {{3, 2, 2}, {5, 3, 7}}})
                for (const Detail detail : {Detail::Thread, Detail::Warp}) {
                    Setup setup = setupOf(kernel.name, launch);
                    setup.detail = detail;
                    const auto summary = run(setup);
                    VERIFY_OK(summary);
                    for (const BufferResult &buffer : summary->trace->buffers) {
                        QVERIFY(!buffer.overrun && buffer.sha256.size() == 64);
                        QCOMPARE(buffer.probedSha256, buffer.sha256);
                    }
                }
    }

    void aFullWaveIsAsResidentAsCalculated()
    {
        const Device gpu = m_runner.gpus().devices.at(0);
        for (const uint64_t threads : {32, 100, 256, 640, 1024})
            for (const uint64_t shared : {0, 20'000, 49'152}) {
                Launch launch{{1}, {threads}, shared};
                const int calculated = occupancyOf(launch, gpu, {16}).blocksPerSm;
                launch.grid.x = 2 * calculated * gpu.sms;
                const auto summary = run(setupOf("fixed_work", launch, {{"cycles", "200000"}}));
                VERIFY_OK(summary);
                // Later waves are left out: a block can start in slots freed by warps of blocks that have not
                // ended.
                std::vector<int> inFirstWave(gpu.sms);
                for (const BlockSpan &block : summary->index->blocks())
                    inFirstWave.at(block.sm) += block.startNs < summary->index->spanNs() / 4;
                QCOMPARE(inFirstWave, std::vector(gpu.sms, calculated));
                // The events and the probe's clocks are independent.
                QVERIFY(std::abs(summary->index->spanNs() / 1000 / *summary->trace->timing.probedUs - 1) <
                        0.1);
            }
    }

    void recordsUpToItsLimits()
    {
        Setup setup = setupOf("fixed_work", {{1 << 16}, {1024}}, {{"cycles", "0"}});
        setup.detail = Detail::Thread;
        VERIFY_OK(run(setup));
        const auto largest = run(setupOf("fixed_work", {{1 << 20}, {1024}}, {{"cycles", "0"}}));
        VERIFY_OK(largest);
        QCOMPARE(largest->trace->schedule->runs.size(), 1 << 25);
    }

    void recoversFromAFaultAndATimeout()
    {
        const Setup sound = setupOf("trouble", {{1}, {1}}, {{"offset", "0"}, {"spin", "0"}});
        Setup failing = sound;
        failing.arguments["offset"] = "1 << 28";
        VERIFY_SAYS(run(failing), "out of bounds");
        VERIFY_OK(run(sound));
        failing.arguments = {{"offset", "0"}, {"spin", "1"}};
        failing.timeoutSeconds = 0.5;
        VERIFY_SAYS(run(failing), "timed out");
        VERIFY_OK(run(sound));
    }

    void saysWhenTheGpusMemoryIsTaken()
    {
        const Setup setup = setupOf("vector_add", {{1 << 20}, {256}});
        VERIFY_OK(run(setupOf("hello", {{1}, {1}})));
        QLibrary driver("cuda", 1);
        const auto call = [&](const char *name, auto... arguments) {
            return reinterpret_cast<int (*)(decltype(arguments)...)>(driver.resolve(name))(arguments...) == 0;
        };
        void *context = nullptr;
        QVERIFY(call("cuInit", 0) && call("cuDevicePrimaryCtxRetain", &context, 0) &&
                call("cuCtxSetCurrent", context));
        for (uint64_t address = 0; call("cuMemAlloc_v2", &address, size_t{1} << 30);) {
        }
        VERIFY_SAYS(run(setup), "of GPU memory");
        QVERIFY(call("cuDevicePrimaryCtxRelease_v2", 0));
        VERIFY_OK(run(setupOf("vector_add", {{4096}, {256}})));
    }

    void noticesASmallOverrun()
    {
        QVERIFY(run(setupOf("trouble", {{1}, {1}}, {{"offset", "1"}, {"spin", "0"}}))
                    .value()
                    .trace->buffers[0]
                    .overrun);
    }

    void computeSanitizerFindsNothingInTheProbe()
    {
        const QString sanitizer = QStandardPaths::findExecutable(
            "compute-sanitizer", qEnvironmentVariable("PATH").split(':') << "/usr/local/cuda/bin");
        if (sanitizer.isEmpty())
            QSKIP("Needs compute-sanitizer.");
        const QString log = scratchPath("sanitizer.log");
        Runner checked(QString(R"("%1" --log-file "%2" "%3/gridscope-worker")")
                           .arg(sanitizer, log, QCoreApplication::applicationDirPath()));
        for (const auto &kernel : catalog::kernels())
            for (const Detail detail : {Detail::Thread, Detail::Warp}) {
                Setup setup = setupOf(kernel.name, {{3, 2, 2}, {5, 3, 7}});
                setup.detail = detail;
                const auto summary = run(setup, checked);
                VERIFY_OK(summary);
            }
        QCOMPARE(contentsOf(log).trimmed(), "========= COMPUTE-SANITIZER");
        // Shows that it was watching.
        QVERIFY(!run(setupOf("trouble", {{1}, {1}}, {{"offset", "1 << 28"}, {"spin", "0"}}), checked));
        VERIFY_SOON(contentsOf(log).contains("Invalid __global__ write"));
    }
};

RUNNABLE_TEST(MeasurementTest)
#include "measurement_test.moc"
