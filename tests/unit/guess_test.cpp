#include "tests/support/check.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"

#include <QJsonArray>
#include <QProcess>

using namespace gridscope;

// A kernel that is taken out of its program.
class GuessTest : public QObject {
    Q_OBJECT

    static Command reportOn(const QString &source, const QString &options = {})
    {
        return Command::of("report --json --device h200 " + options,
                           {scratchFile("taken.cu", source.toUtf8())});
    }

    static QString program(const QString &kernel, const QString &host)
    {
        return kernel + "\nint main(int argc, char **argv)\n{\nfloat *a, *b;\n" + host + "\n}\n";
    }

private slots:
    void initTestCase()
    {
        if (!hasToolkit())
            QSKIP("Needs the CUDA Toolkit.");
    }

    // With nothing guessed, it is an error.
    void accusesOnlyWhatIsCertain_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("guessed");
        const auto row = [](const char *name, const QString &source, const QString &options,
                            const QString &guessed) { QTest::newRow(name) << source << options << guessed; };
        const QString index = "int i = blockIdx.x * blockDim.x + threadIdx.x;";
        const QString stencil =
            "__global__ void k(float *in, float *out) {" + index + "out[i] = in[i - 3] + in[i + 3]; }";
        const QString fill = "__global__ void k(float *out, int n) {" + index + "if (i <= n) out[i] = 1; }";
        const QString gather =
            "__global__ void k(float *in, float *out) {" + index + "out[int(in[i]) * 9] = 1; }";
        const QString staged = "__global__ void k(float *out) { extern __shared__ float s[];"
                               "s[threadIdx.x] = 1; __syncthreads(); out[blockIdx.x] = s[0]; }";
        const QString both = "cudaMalloc(&a, 70 * sizeof(float)); cudaMalloc(&b, 70 * sizeof(float));";
        const QString hundred = "int n = 100; cudaMalloc(&a, n * sizeof(float));";

        row("pointer into the middle", program(stencil, both + "k<<<2, 32>>>(a + 3, b + 3);"), "",
            "length of in");
        row("pointer that was moved", program(stencil, both + "a += 3; k<<<2, 32>>>(a, b);"), "",
            "length of in");
        row("whole allocation", program(stencil, both + "k<<<2, 32>>>(a, b);"), "", "");
        row("kernel alone", stencil, "", "the launch");
        row("typed launch", stencil, "--grid 2 --block 32", "length of in");
        row("typed lengths", stencil, "--arg in=iota:70 --arg out=zeros:70", "the launch");
        row("both typed", stencil, "--grid 2 --block 32 --arg in=iota:70 --arg out=zeros:70", "");
        row("both typed, in a program", program(stencil, both + "k<<<2, 32>>>(a + 3, b + 3);"),
            "--grid 2 --block 32 --arg in=iota:70 --arg out=zeros:70", "");
        row("plain source", program(fill, hundred + "k<<<1, 128>>>(a, n);"), "", "");
        row("number from a call", program(fill, hundred + "k<<<1, 128>>>(a, last(n));"), "", "value of n");
        row("changed by reference",
            program("void shrink(int &n) { n -= 1; }\n" + fill, hundred + "shrink(n); k<<<1, 128>>>(a, n);"),
            "", "the launch");
        row("conditional",
            program("#if 1\n#define N 99\n#else\n#define N 100\n#endif\n" + fill,
                    hundred + "k<<<1, 128>>>(a, N);"),
            "", "the launch");
        row("index from data", program(gather, both + "k<<<2, 32>>>(a, b);"), "", "contents of in");
        row("typed data", gather, "--grid 2 --block 32 --arg in=iota:64 --arg out=zeros:64", "");
        row("shared size unread", program(staged, both + "k<<<2, 32, bytesFor(32)>>>(a);"), "",
            "the shared bytes");
        row("shared size unread, launch typed", program(staged, both + "k<<<2, 32, bytesFor(32)>>>(a);"),
            "--grid 2 --block 32", "the shared bytes");
        row("shared size left out", program(staged, both + "k<<<2, 32>>>(a);"), "", "");
    }

    void accusesOnlyWhatIsCertain()
    {
        QFETCH(QString, source);
        QFETCH(QString, options);
        QFETCH(QString, guessed);
        const Command report = reportOn(source, options);
        QVERIFY2(report["memory/out_of_bounds"].toInt() > 0, qPrintable(report.messages));
        QCOMPARE(report.status, int(guessed.isEmpty()));
        const QJsonObject finding = findingOfKind(report, guessed.isEmpty() ? "out-of-bounds" : "guess");
        QCOMPARE(finding["severity"], guessed.isEmpty() ? "error" : "note");
        VERIFY_SAYS(finding["message"].toString(), guessed);
        QCOMPARE(finding["fix"].toString().contains("gridscope run"),
                 !guessed.isEmpty() && source.contains("main"));
    }

    void aFaultOnMadeUpDataIsANote()
    {
        const QString kernel =
            "#include <cassert>\n__global__ void k(float *in) { assert(in[threadIdx.x] > 0); }";
        const Command report = reportOn(program(kernel, "cudaMalloc(&a, 128); k<<<1, 32>>>(a);"));
        QCOMPARE(report.status, 0);
        VERIFY_SAYS(findingOfKind(report, "guess")["message"].toString(), "contents of in");
        QCOMPARE(reportOn(kernel, "--grid 1 --block 32 --arg in=zeros:32").status, 1);
    }

    void saysThatASymbolWasNeverSet()
    {
        const QString kernel =
            "__constant__ float F[3]; __constant__ float G[3] = {1, 2, 1};"
            "__global__ void k(float *out) { out[threadIdx.x] = F[threadIdx.x % 3] + G[threadIdx.x % 3]; }";
        const Command report = reportOn(program(kernel, "cudaMemcpyToSymbol(F, h, 12); k<<<1, 32>>>(a);"));
        QCOMPARE(report.status, 0);
        VERIFY_SAYS(findingOfKind(report, "guess")["message"].toString(), "reads F, which host code sets");
    }

    void aStructsFieldsAreArguments()
    {
        const QString source =
            "struct Size { int width, height; };"
            "struct Matrix : Size { char unused[40]; float *data; float2 gain; short bias[2]; };"
            "__global__ void k(Matrix M, int plus) {"
            "int x = threadIdx.x, y = threadIdx.y;"
            "if (x < M.width && y < M.height)"
            "M.data[y * M.width + x] = M.data[y * M.width + x] * M.gain.y + M.bias[x % 2] + plus; }";
        const Command typed =
            reportOn(source, "--grid 1 --block 8,8 --arg M.width=4 --arg M.height=2 --arg M.data=iota:8 "
                             "--arg M.gain.y=2 --arg M.bias[0]=10 --arg M.bias[1]=-10 --arg plus=100");
        QCOMPARE(typed.messages, "");
        QCOMPARE(firstValues(typed, "M.data"), "110 92 114 96 118 100 122 104");
        QCOMPARE(reportOn(source, "--device rtx5090 --arg M.width=3")["arguments/M.width"],
                 "3"); // another compiler
        const Command guessed = reportOn(source, "--grid 1 --block 8,4");
        QCOMPARE(guessed["arguments/M.data"], "zeros:8x4");
        QCOMPARE(guessed["buffers/M.data/written_by_one"], 32);
    }
};

RUNNABLE_TEST(GuessTest)
#include "guess_test.moc"
