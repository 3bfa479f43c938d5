#pragma once

#include <QTest>

namespace gridscope {

// For every wait. It is there to end a hang: what it waits for must come on a busy machine under ASan too.
constexpr int patienceMs = 120'000;

template <class Condition>
[[nodiscard]] bool eventually(Condition condition)
{
    return QTest::qWaitFor(condition, patienceMs);
}

} // namespace gridscope

// In place of QTRY_VERIFY and QTRY_COMPARE, which give up after 5 s.
#define VERIFY_SOON(condition) QVERIFY2(gridscope::eventually([&] { return bool(condition); }), #condition)
#define COMPARE_SOON(actual, expected)                                                                       \
    do {                                                                                                     \
        if (!gridscope::eventually([&] { return (actual) == (expected); }))                                  \
            QCOMPARE(actual, expected);                                                                      \
    } while (false)
