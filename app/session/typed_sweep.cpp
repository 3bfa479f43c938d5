#include "app/session/typed_sweep.h"

#include "gpu/source/launch_text.h"
#include "widgets/scene/strings.h"

namespace gridscope {

Result<std::vector<Dim3>> parseSweepValues(const QString &text, Sweep::Over over)
{
    // Commas and semicolons outside brackets, and spaces between two values. The comma of 1,024 is none: no
    // value begins with a zero.
    static const QRegularExpression separator(
        R"(\s*(?:[;、]|,(?!0\d\d))\s*(?![^(]*\))|(?<=[\dKkBb)])\s+(?=[\d(d]))");
    return capture([&] {
        if (size_t(text.size()) > limits::launchTextBytes)
            raise(Failure::Usage, "A sweep has at most {} values.", limits::sweepValues);
        std::vector<Dim3> values;
        for (QString item :
             QString::fromStdString(plainText(text)).trimmed().split(separator, Qt::SkipEmptyParts)) {
            const std::string value = item.remove(QRegularExpression(R"(,(?=0\d\d))")).toStdString();
            values.push_back(over == Sweep::Over::SharedBytes ? Dim3{orRaise(parseSize(value))}
                                                              : orRaise(parseShape(value)));
        }
        if (values.size() > limits::sweepValues)
            raise(Failure::Usage, "A sweep has at most {} values, not {}.", limits::sweepValues,
                  values.size());
        return values;
    });
}

} // namespace gridscope
