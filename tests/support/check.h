#pragma once

#include "gpu/model/format.h"
#include "gpu/model/result.h"
#include "tests/support/patience.h"
#include "tests/support/test_classes.h"

#include <QTest>

namespace gridscope {

// For QCOMPARE's messages.
inline char *toString(const Launch &launch)
{
    return qstrdup(formatLaunch(launch).c_str());
}
inline char *toString(const Dim3 &shape)
{
    return qstrdup(formatShape(shape).c_str());
}
inline char *toString(const Index3 &index)
{
    return qstrdup(formatIndex(index).c_str());
}

inline QString asText(const QString &text)
{
    return text;
}
inline QString asText(const std::string &text)
{
    return QString::fromStdString(text);
}
template <class T>
QString asText(const Result<T> &result)
{
    return result ? "(no error)" : asText(result.error().message);
}

} // namespace gridscope

// `text` is a string, or a Result whose error is meant.
#define VERIFY_SAYS(text, part)                                                                              \
    do {                                                                                                     \
        const QString said = gridscope::asText(text);                                                        \
        QVERIFY2(said.contains(part), qPrintable(said));                                                     \
    } while (false)
#define VERIFY_OK(result) QVERIFY2(result, qPrintable(gridscope::asText(result)))
