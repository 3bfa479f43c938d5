#pragma once

#include <QObject>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace gridscope {

// By the path of the file that holds each.
inline std::map<std::string, std::function<std::unique_ptr<QObject>()>> testClasses;

} // namespace gridscope

// In place of QTEST_MAIN. The classes share a program, as one each would double the time to build and lint.
#define RUNNABLE_TEST(Class)                                                                                 \
    static const bool known##Class = gridscope::testClasses.emplace(__FILE__, std::make_unique<Class>).second;
