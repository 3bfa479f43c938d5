#include "tests/support/check.h"
#include "tests/support/command.h"
#include "tests/support/fixtures.h"
#include "tests/support/kernel_cases.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace gridscope;

// The whole program with no GPU, against what real hardware and NVIDIA's tools gave.
class HardwareAnswersTest : public QObject {
    Q_OBJECT

    static Command report(const QString &kernel, const QString &options, const QStringList &more = {})
    {
        return Command::of("report --json --device h200 --kernel tests/data/reference/cases.cu:" + kernel +
                               " " + options,
                           more);
    }

private slots:
    void initTestCase()
    {
        if (!hasToolkit())
            QSKIP("Needs the CUDA Toolkit.");
    }

    void referenceCases()
    {
        const QJsonArray cases =
            QJsonDocument::fromJson(contentsOf("tests/data/reference/cases.json")).array();
        QCOMPARE(cases.size(), 14);
        for (const QJsonValue expected : cases) {
            const auto list = [&](const char *key) {
                return expected[key].toVariant().toStringList().join(',');
            };
            QStringList options{"--grid",      list("grid"), "--block",
                                list("block"), "--shared",   QString::number(expected["shared"].toInt())};
            for (const QString &name : expected["args"].toObject().keys())
                options << "--arg" << name + "=" + expected["args"][name].toVariant().toString();
            const Command actual = report(expected["kernel"].toString(), "", options);
            QCOMPARE(actual["source"], "predicted");
            QCOMPARE(actual["memory/out_of_bounds"], expected["out_of_bounds"].toInt());
            QCOMPARE(actual.status, expected["out_of_bounds"].toInt() > 0);
            for (const QString &buffer : expected["sha256"].toObject().keys())
                QCOMPARE(actual["buffers/" + buffer + "/sha256"], expected["sha256"][buffer]);
            for (const QString &counter : expected["counters"].toObject().keys())
                QCOMPARE(actual["memory/" + counter], expected["counters"][counter]);
        }
    }

    void workedCases()
    {
        const auto figures = [](const Command &actual) {
            QList<int> list;
            for (const char *key : {"launch/warps", "work/idle_threads", "work/divergent_warps",
                                    "work/idle_warps", "launch/padding_lanes"})
                list << actual[key].toInt(-1);
            return list;
        };
        QCOMPARE(figures(report("vector_add", "--grid 4 --block 256 --arg n=1000")),
                 (QList{32, 24, 1, 0, 0}));
        QCOMPARE(figures(report("vector_add", "--grid 4 --block 512 --arg n=2000")),
                 (QList{64, 48, 1, 1, 0}));
        QCOMPARE(figures(report("vector_add", "--grid 8 --block 1024 --arg n=8000")),
                 (QList{256, 192, 0, 6, 0}));
        QCOMPARE(figures(report("brighten", "--grid 5,4 --block 16,16 --arg width=76 --arg height=62")),
                 (QList{160, 408, 31, 5, 0}));
        QCOMPARE(figures(report("brighten", "--grid 16,36 --block 25,25")), (QList{11520, 0, 0, 0, 8640}));
    }

    void variedKernels()
    {
        const QJsonObject onGpu =
            QJsonDocument::fromJson(contentsOf("tests/data/kernels/gpu_results.json")).object();
        QCOMPARE(kernelCases().size(), onGpu.size() - 1);
        QStringList differing;
        for (const KernelCase &kernel : kernelCases())
            if (const QJsonObject onCpu = kernel.resultOn("h200");
                !kernel.isSameResult(onGpu[kernel.name].toObject(), onCpu))
                differing << kernel.name + onCpu["error"].toString();
        QCOMPARE(differing.join(' '), "");
    }
};

RUNNABLE_TEST(HardwareAnswersTest)
#include "hardware_answers_test.moc"
