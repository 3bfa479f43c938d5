#include "gpu/model/half.h"
#include "gpu/source/arguments.h"
#include "gpu/source/launch_text.h"
#include "gpu/source/outline.h"
#include "tests/support/check.h"
#include "tests/support/property.h"
#include "widgets/scene/strings.h"

using namespace gridscope;

class TextTest : public QObject {
    Q_OBJECT

    static Kernel scaleKernel()
    {
        const ElementType real{NumberKind::Float};
        return {"scale",
                "",
                {{"in", "const float *", real, true, true}, {"factor", "float", real}, {"n", "int", {}}},
                {},
                "",
                ""};
    }

    static Result<std::vector<Argument>> resolve(const ArgumentTexts &texts)
    {
        Setup setup;
        setup.launch = {{4}, {256}};
        setup.arguments = texts;
        return resolveArguments(setup, scaleKernel());
    }

private slots:
    void readsLaunchesAsPeopleWriteThem()
    {
        for (const char *text :
             {"<<<dim3(100,50), dim3(4,8,8), 64>>>",
              "  k<<< dim3{100, 50}, {4, 8, 8}, 16 * sizeof(float), stream >>>(a, b, n);\r\n",
              "k << <dim3(100, 50, 1), dim3(4u, 8u, 8u), 1 << 6 >> > ()",
              "dim3 b(4, 8, 8); dim3 grid((398 + b.x - 1) / b.x, 50);\nk<<<grid, b, 64>>>(p); // go",
              "#define N 100\nconst int rows = N / 2;\nk<float><<<dim3(N, rows), dim3(4, 8, 8), 0x40, 0>>>",
              "＜＜＜dim3（100，50），\u00a0dim3（4，8，8），64＞＞＞"}) {
            const auto parsed = parseLaunch(plainText(text));
            VERIFY_OK(parsed);
            QCOMPARE(parsed->launch, (Launch{{100, 50}, {4, 8, 8}, 64}));
        }
    }

    void readsShapesAndSizes()
    {
        for (const char *text :
             {"100,50", "100x50", "100 X 50", "100×50", "dim3(100, 50)", "(100, 50, 1)", " 100 50 "})
            QCOMPARE(parseShape(text).value_or(Dim3{}), (Dim3{100, 50}));
        for (const char *text : {"49152", "49,152", "48K", "48 KiB", "48*1024", "49'152"})
            QCOMPARE(parseSize(text).value_or(0), 49152);
        QCOMPARE(parseSize("99999999999999999999999999").value_or(0), UINT64_MAX);
    }

    void namesWhatIsWrongOrAmbiguous()
    {
        VERIFY_SAYS(parseLaunch("<<<4, 256"), "not closed");
        VERIFY_SAYS(parseLaunch("<<<blocks, 256>>>"), "“blocks” has no value");
        VERIFY_SAYS(parseLaunch("<<<4>>>"), "a grid and a block");
        VERIFY_SAYS(parseLaunch("<<<1/0, 1>>>"), "divides by zero");
        VERIFY_SAYS(parseShape("1,024"), "thousands separators");
        VERIFY_SAYS(parseShape("1,2,3,4"), "at most three");
        VERIFY_SAYS(parseSize("-1"), "negative");
        VERIFY_SAYS(parseSize("2.5"), "whole number");
        VERIFY_SAYS(parseSize("010"), "octal");
        VERIFY_SAYS(parseSize(plainText("2¹⁰")), "not a power");
        VERIFY_SAYS(parseLaunch(std::string(5000, '(')), "longer than");
    }

    void treatsTheCommaOperatorAsCppDoes()
    {
        const ParsedLaunch parsed = parseLaunch("<<<1, (32, 16)>>>").value();
        QCOMPARE(parsed.launch.block, Dim3{16});
        VERIFY_SAYS(parsed.findings.at(0).message, "comma operator");
        QCOMPARE(parsed.findings[0].fixedLaunch->block, (Dim3{32, 16}));
    }

    void readsBackWhatItWrites()
    {
        QVERIFY(holds([] {
            const Launch launch{anyShape(1 << 30, 3, 2), anyShape(1024, 2, 2),
                                uint64_t(anyOf(0, 1) * anyOf(0, 99999))};
            RC_ASSERT(parseLaunch(formatLaunch(launch)).value().launch == launch);
        }));
    }

    void answersAnyTextWithALaunchOrAMessage()
    {
        QVERIFY(holds([] {
            std::string text = "dim3 g(2, 3); k<<<g, (4 + 4) * 2, 64>>>(a, 1);";
            for (int edits = anyOf(1, 4); edits > 0; --edits)
                text[anyOf(0, int(text.size()) - 1)] =
                    *rc::gen::elementOf(std::string("(){}<>,;'\"/*#= 9x\n\xff"));
            const auto parsed = parseLaunch(text);
            RC_ASSERT(parsed || !parsed.error().message.empty());
        }));
    }

    void findsKernelsAndBlanksHostCode()
    {
        const std::string source =
            "// __global__ void not_this() {}\nnamespace a {\n__global__ void k(const float *__restrict__ "
            "in, int n) { }\n}\n"
            "int main() {\n  puts(\"}\");\n  a::k<<<1, 1>>>(...);\n}\n__global__ void last() {}\n";
        const Outline outline = outlineOf(source);
        QCOMPARE(outline.kernels.size(), 2);
        QCOMPARE(outline.kernels[0].name, "a::k");
        QCOMPARE(outline.kernels[0].parameters.at(0).name, "in");
        QVERIFY(!asText(outline.deviceCode).contains("puts"));
        QCOMPARE(asText(outline.deviceCode).split('\n').at(8), "__global__ void last() {}");
    }

    void sizesArgumentsFromTheLaunch()
    {
        QCOMPARE(resolve({}).value()[0].text, "iota:1024");
        const auto given = resolve({{"n", "1,000"}, {"factor", "0.5"}}).value();
        QCOMPARE(given[0].elements, 1000);
        QCOMPARE(given[1].bits, 0x3f000000);
        QCOMPARE(resolve({{"in", " Ones : 2*n"}}).value()[0].text, "ones:2048");
    }

    void refusesArgumentsThatDoNotMatchTheSignature()
    {
        VERIFY_SAYS(resolve({{"m", "1"}}), "scale(in, factor, n)");
        VERIFY_SAYS(resolve({{"n", "3000000000"}}), "does not fit");
        VERIFY_SAYS(resolve({{"n", "iota:4"}}), "not a buffer");
        VERIFY_SAYS(resolve({{"in", "7"}}), "it is a buffer");
        VERIFY_SAYS(resolve({{"in", "zeros:1e15"}}), "over the limit");
    }

    void fillsAnyPartOfABufferAlike()
    {
        const Argument buffer = resolve({{"in", "random:64"}}).value()[0];
        std::array<float, 64> whole{};
        std::array<float, 8> part{};
        fillBuffer(buffer, 0, std::as_writable_bytes(std::span(whole)));
        fillBuffer(buffer, 40 * sizeof(float), std::as_writable_bytes(std::span(part)));
        QVERIFY(std::equal(part.begin(), part.end(), &whole[40]));
        QVERIFY(std::ranges::min(whole) >= 0 && std::ranges::max(whole) < 1 && whole[0] != whole[1]);
    }

    void convertsEveryHalf()
    {
        for (uint32_t bits = 0; bits < 0x10000; ++bits)
            if ((bits & 0x7fff) <= 0x7c00)
                QCOMPARE(toHalf(fromHalf(bits)), bits);
        QCOMPARE(toHalf(2049), 0x6800); // a tie goes to the even neighbour
        QCOMPARE(toHalf(2051), 0x6802);
    }
};

RUNNABLE_TEST(TextTest)
#include "text_test.moc"
