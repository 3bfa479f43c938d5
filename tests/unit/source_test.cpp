#include "app/session/files.h"
#include "gpu/source/program_text.h"
#include "tests/support/check.h"
#include "tests/support/command.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"

#include <QDir>
#include <QJsonArray>

using namespace gridscope;

class SourceTest : public QObject {
    Q_OBJECT

    const QByteArray m_kernel = "__global__ void fill(int *out, int n) {\n  int i = blockIdx.x * blockDim.x "
                                "+ threadIdx.x;\n  if (i < n) out[i] = i + 7;\n}\n";

    static Command run(const QByteArray &source, const QString &entry = {}, const QStringList &options = {})
    {
        return Command::of("report --json --device h200 --kernel",
                           QStringList{scratchFile("mine.cu", source) + entry} + options);
    }

    // 0 if that cannot be worked out.
    static uint64_t blocksAfter(const std::string &statements)
    {
        const auto parsed =
            launchInSource({"a.cu",
                            "k",
                            "#define CEIL_DIV(a, b) (((a) + (b) - 1) / (b))\n#define PADDED 16 + 2\n"
                            "__global__ void k() {}\nint main() { int n = 1000; " +
                                statements + "; k<<<blocks, 1>>>(); }",
                            {}});
        return parsed ? parsed->launch.grid.x : 0;
    }

private slots:
    void initTestCase()
    {
        if (!hasToolkit())
            QSKIP("Needs the CUDA Toolkit.");
    }

    void sourceAsPeopleHaveItGivesOneResult()
    {
        const QJsonValue expected = run(m_kernel)["buffers/out/sha256"];
        QVERIFY(expected.isString());
        const auto with = [&](const char *from, const char *to) {
            return QByteArray(m_kernel).replace(from, to);
        };
        const QString text = QChar(QChar::ByteOrderMark) + QString(m_kernel);
        for (const QByteArray &source :
             {"\xef\xbb\xbf" + with("\n", "\r\n"), with(" ", "\u00a0"), with("  ", "\u3000\u200b"),
              "// 计算索引（全局）；\n" + with(";\n", "; /* “注释” */\n"), "// \xbc\xc6\xcb\xe3\n" + m_kernel,
              QByteArray(reinterpret_cast<const char *>(text.utf16()), text.size() * 2),
              "extern \"C\" " + m_kernel, "extern \"C\" {\n" + m_kernel + "}",
              "namespace { static " + m_kernel + "}",
              "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n" +
                  with("threadIdx.x", "cg::this_thread_block().thread_rank()"),
              with("void", "void __launch_bounds__(256, 2)"), with("int *out", "int *__restrict__ out"),
              "#include <stdio.h>\n" + m_kernel +
                  "int main() { // ...\n  fill<<<4, 256>>>(d_out, ...);\n  …\n}\n",
              R"(#include <bits/stdc++.h>
                    #include "cuda_runtime.h"
                    #include <cublas_v2.h>
                    #include <thrust/device_vector.h>
                    #include <opencv2/opencv.hpp>
                    #define CHECK(call) { cudaError_t e = call; if (e) exit(1); }
                    using namespace std;
                    using namespace std::chrono;
                    using std::cout;
                    #include <string>
                    using std::string;
                    #define SHOW(x) cout << x
                    typedef std::vector<float> Floats;
                    std::map<std::string, int> names = {{"a", 1}};
                    float *d_out, samples[100];
                    cudaEvent_t started;
                    class Timer : public Base { public: Timer() { cudaEventCreate(&started); } std::string name; };
                    enum { Six = 6 };
                    const int one = 1;
                    constexpr int sum(int a, int b) { return a + b; }
                    constexpr int seven = sum(Six, one);
                    template <class T> void print(const std::vector<T> &all) { for (auto x : all) cout << x; }
                 )" +
                  with("+ 7", "+ seven") +
                  "int main() { try { CHECK(cudaMalloc(&d_out, 4)); } catch (...) {} }"}) {
            const Command report = run(source);
            QVERIFY2(report["buffers/out/sha256"] == expected, qPrintable(source + report.messages));
        }
    }

    void aKernelCannotReachHostCode()
    {
        VERIFY_SAYS(run("int total;\n__global__ void k(int *out) { *out = total; }").messages,
                    "mine.cu(2): error");
        VERIFY_SAYS(run("int one() { return 1; }\n__global__ void k(int *out) { *out = one(); }").messages,
                    "mine.cu(2): error");
    }

    void namesFullWidthPunctuation()
    {
        VERIFY_SAYS(run(QByteArray(m_kernel).replace("7;", "7；")).messages,
                    "mine.cu(3): error: ； is a full-width character (U+FF1B). C++ needs the ASCII ;");
        VERIFY_SAYS(run(QByteArray(m_kernel).replace("n) {", "n） {")).messages, "mine.cu(1): error: ）");
        VERIFY_SAYS(run("__global__ void k() { printf(“hi”); }").messages, "U+201C");
        QCOMPARE(run("__global__ void k() { printf(\"你好！\"); }", {}, {"--block", "1"})["output"],
                 "你好！");
    }

    void takesTemplatesAndOneOfSeveral()
    {
        const QByteArray source =
            m_kernel + "template <int N> __global__ void times(int *out) { out[threadIdx.x] = N; }\n";
        QCOMPARE(run(source, ":times<16>")["buffers/out/first_values/0"], "16");
        QCOMPARE(run(source + "const int K = 3; void go() { times<K + 1><<<1, 8>>>(p); }",
                     ":times")["buffers/out/first_values/0"],
                 "4");
        VERIFY_SAYS(run(source, ":times").messages, "as in times<16>");
        VERIFY_SAYS(run(source).messages, "several kernels: fill, times");
    }

    void takesHeadersAndMacros()
    {
        QDir().mkpath(scratchPath("common/deep"));
        scratchFile("beside.cuh",
                    "#pragma once\n#include <far.h>\n#include <vector>\nvoid host(std::vector<int> &) "
                    "{}\n__device__ int twice(int x) { return 2 * x; }\n");
        scratchFile("common/far.h", "#include \"deep/base.h\"\n#ifndef MORE\n#define MORE 0\n#endif\n");
        scratchFile("common/deep/base.h", "const int base = 20;\r\n");
        const QByteArray source = "#include \"beside.cuh\"\n#include \"beside.cuh\"\n__global__ void k(int "
                                  "*out) { *out = twice(base) + MORE; }";
        const QStringList options{"--block", "1", "-I", scratchPath("common")};
        QCOMPARE(run(source, {}, options)["buffers/out/first_values/0"], "40");
        QCOMPARE(run(source, {}, options + QStringList{"-DMORE=2"})["buffers/out/first_values/0"], "42");
        VERIFY_SAYS(run("#include \"absent.h\"\n" + m_kernel).messages, "absent.h");
        VERIFY_SAYS(run(m_kernel, {}, {"-D", "1 2"}).messages, "-D takes NAME");
        QCOMPARE(Command::of("report --device t4 --launch vector_add<<<4,256>>> -D float=@").status, 1);

        scratchFile("base.h", "const int base = 1;");
        scratchFile("common/deep/near.h", "#include \"base.h\"");
        VERIFY_SAYS(run("#include \"base.h\"\n#include \"common/deep/near.h\"\n" + m_kernel).messages,
                    "Two different headers");
    }

    void takesTheProgramsOwnLaunch()
    {
        const QByteArray source =
            "#define THREADS 128\n" + m_kernel +
            "int main(int argc, char **argv) {\n int n = 1000; // elements\n dim3 unused(argc);\n for (int i "
            "= 0; i < 3; ++i) { puts(\"<<<9, 9>>>\"); }\n"
            " dim3 block{THREADS}, grid((n + block.x - 1) / block.x);\n fill<<<grid, block>>>(d_out, n);\n}";
        const Command own = run(source);
        QCOMPARE(own["launch/grid/0"], 8);
        QCOMPARE(own["launch/block/0"], 128);
        QCOMPARE(own["buffers/out/written_by_one"], 1000);
        VERIFY_SAYS(run(source, {}, {"--grid", "32", "--block", "32"}).output,
                    R"("fixed_launch": "<<<8, 128>>>")");
    }

    // The answers are the C++ compiler's, for the same statements.
    void worksOutHostArithmeticAsCppDoes()
    {
#define CEIL_DIV(a, b) (((a) + (b)-1) / (b))
#define PADDED 16 + 2 // NOLINT(bugprone-macro-parentheses)
#define CHECK_BLOCKS(...)                                                                                    \
    {                                                                                                        \
        [[maybe_unused]] int n = 1000;                                                                       \
        __VA_ARGS__;                                                                                         \
        QCOMPARE(blocksAfter(#__VA_ARGS__), uint64_t(blocks));                                               \
    }
        CHECK_BLOCKS(const float each = 256; int blocks = std::ceil(n / each));
        CHECK_BLOCKS(double half = n / 3.0; int blocks = half / 2 * 2);
        CHECK_BLOCKS(int blocks; blocks = n / 256.0; blocks = blocks * 2);
        CHECK_BLOCKS(auto part = 300.0; int blocks = std::ceil(std::ceil(n / part) / 3));
        CHECK_BLOCKS(int blocks = PADDED * 2);
        CHECK_BLOCKS(int blocks = CEIL_DIV(n, CEIL_DIV(500, 2) - 1));
        CHECK_BLOCKS(int blocks{7}; {
            int blocks = 9;
            blocks = n;
            n = blocks;
        });
        QCOMPARE(blocksAfter("dim3 blocks; blocks = dim3(5); blocks.x = blocks.x + 1"), 6);
        QCOMPARE(blocksAfter("if (argc > 1) n = atoi(argv[1]); int blocks = n"), 1000);
    }

    void doesNotGuessWhatABranchMayHaveChanged()
    {
        for (const std::string change :
             {"if (n % 256) blocks++", "if (n > 5000) { blocks = 99; }", "blocks += 1",
              "if (n) f(); else blocks = 2", "while (--blocks) {}", "bestGrid(&blocks, n)"})
            QVERIFY2(!blocksAfter("int blocks = 3; " + change), change.c_str());
    }

    void findsKernelsAmongOtherDeclarations()
    {
        for (const QByteArray before : {"__device__ void operator+=(float3 &a, float3 b) { a.x += b.x; }",
                                        "struct S {}; bool operator==(S, S) { return true; }", ""})
            QCOMPARE(run(before + "const int seven(7);\n" +
                         QByteArray(m_kernel).replace("7", "seven"))["buffers/out/first_values/0"],
                     "7");
        const QByteArray source =
            "namespace fast { __global__ void k(int *out) { *out = 1; } }\n"
            "__global__ void k(int *out) { *out = 2; }\nint main() { k<<<1, 1>>>(p); fast::k<<<3, 1>>>(p); }";
        QCOMPARE(run(source, ":k")["buffers/out/first_values/0"], "2");
        QCOMPARE(run(source, ":fast::k")["launch/grid/0"], 3);
    }

    void namesLinesAndSharedElementsAsTheSourceDoes()
    {
        scratchFile("other.cuh", "__global__ void other(int *a) { *a = 1; }");
        VERIFY_SAYS(run("#include \"other.cuh\"\n__global__ void k(int *a) {\n a[threadIdx.x + 1] = 1; }",
                        ":k", {"--block", "32", "--arg", "a=zeros:32"})
                        .messages,
                    "line 3");
        for (const QByteArray declaration :
             {"extern __shared__ double s[]", "__shared__ __align__(16) double s[16]"})
            VERIFY_SAYS(run("__global__ void k(double *a) { " + declaration +
                                "; s[threadIdx.x] = 1; __syncthreads(); *a = s[0]; }",
                            {}, {"--block", "17", "--shared", declaration.startsWith("extern") ? "128" : "0"})
                            .messages,
                        "s[16]");
    }

    void leavesStringsAlone()
    {
        QCOMPARE(run("__global__ void k() {\u3000printf(\"a\u3000b\"); }", {}, {"--block", "1"})["output"],
                 "a\u3000b");
    }

    void aTraceDoesNotTellTheWorkingFolder()
    {
        QCOMPARE(Command::of("record --device t4 -o", {scratchPath("here.gstrace")}).status, 0);
        const Kernel kernel = orRaise(loadTrace(scratchPath("here.gstrace"))).kernel;
        VERIFY_SAYS(kernel.ptx, "\"hello.cu\"");
        QVERIFY(!asText(kernel.ptx + kernel.unoptimisedPtx).contains(QDir::currentPath()));
    }

    void macrosOfAnyNameLeaveTheSignatureAlone()
    {
        QByteArray macros;
        for (const char *name : {"N", "T", "F", "Size", "Type", "bytes", "tag", "List"})
            macros += "#define " + QByteArray(name) + " 1000\n";
        QCOMPARE(run(macros + m_kernel)["buffers/out/first_values/0"], "7");
    }

    void buffersHaveTheLengthsThatTheProgramAllocates()
    {
        const QByteArray unchecked = QByteArray(m_kernel).replace("if (i < n)", "");
        const auto program = [](const char *bytes) {
            return "int main() { int n = 1000, *d; CHECK(cudaMalloc((void **)&d, " + QByteArray(bytes) +
                   ")); fill<<<4, 256>>>(d, n); }";
        };
        QCOMPARE(run(unchecked + program("n * sizeof(int)"))["memory/out_of_bounds"], 24);
        const Command inBytes = run(m_kernel + program("n"));
        QCOMPARE(inBytes["memory/out_of_bounds"], 750);
        QVERIFY(!inBytes.messages.contains("guess"));
        QCOMPARE(run(m_kernel + program("4 * n"), {}, {"--arg", "n=1010"})["arguments/out"], "zeros:1010");
        VERIFY_SAYS(run(unchecked).output, "never uses n");
        QVERIFY(!run(m_kernel).output.contains("never uses"));
    }

    void aCopiedLaunchReadsBack()
    {
        QVERIFY(holds([] {
            const Launch launch{anyShape(5000, 3, 2), anyShape(32, 8, 2),
                                uint64_t(anyOf(0, 1) * anyOf(0, 99'999))};
            const std::string n = std::to_string(anyOf(0, 1 << 20));
            const auto parsed = parseLaunch(launchAsCpp(
                launch, "k<16>", {{{"out", "int *", {}, true}, "zeros:4"}, {{"n", "int", {}}, n}}));
            RC_ASSERT(parsed && parsed->launch == launch && parsed->kernelName == "k<16>");
            RC_ASSERT(parsed->callArguments == (std::vector<std::string>{"", n}));
        }));
    }

    void anyTextIsReadWithoutHarm()
    {
        const QStringList words =
            QString(m_kernel + "int main ( ) { dim3 b { 2 } ; fill < 3 > <<< 1 , b >>> ( p , 1 ) ; } "
                               "#include \" using namespace enum ； __launch_bounds__")
                .split(' ');
        QVERIFY(holds([&] {
            QString text;
            for (int count = anyOf(0, 60), at = 0; count > 0;
                 --count, at = anyOf(0, 4) ? at + 1 : anyOf(0, 99))
                text += words[at % words.size()] + ' ';
            KernelSource source{"a.cu", "", text.toStdString(), {}};
            source.entry = likelyEntry(source);
            RC_ASSERT(firstLaunchFor(source).grid.x < 100);
            RC_ASSERT(includesOf(source.text).size() <= size_t(text.count("#include")));
        }));
    }

    void readsBufferShapes()
    {
        for (const char *shape : {"zeros:64x16", "zeros: 64 × 16", "zeros:64 x n/64", "ZEROS:0x40X16"})
            QCOMPARE(run(m_kernel, {}, {"--arg", QString("out=") + shape})["arguments/out"], "zeros:64x16");
        VERIFY_SAYS(run(m_kernel, {}, {"--arg", "out=zeros:2x2x2x2"}).messages, "at most three");
    }

    void refusesWhatIsTooLarge()
    {
        VERIFY_SAYS(run(m_kernel + QByteArray(1'000'000, ' ')).messages, "over the limit of 1,000,000 bytes");
        scratchFile("large.h", QByteArray(999'990, ' '));
        VERIFY_SAYS(run("#include \"large.h\"\n" + m_kernel).messages, "with its headers is over the limit");
        VERIFY_SAYS(run(m_kernel, {}, {"--arg", "out=zeros:1e6x1e6"}).messages, "over the limit of 32 GiB");
    }
};

RUNNABLE_TEST(SourceTest)
#include "source_test.moc"
