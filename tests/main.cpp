#include "tests/support/test_classes.h"

#include <QApplication>
#include <QTest>

int main(int argc, char **argv)
{
    QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = QApplication::arguments();
    if (arguments.size() > 1) {
        const std::string file = "/" + arguments.takeAt(1).toStdString() + "_test.cpp";
        for (const auto &[path, make] : gridscope::testClasses)
            if (path.ends_with(file))
                return QTest::qExec(make().get(), arguments);
    }
    qCritical("Name a file of tests, then any QTest options: gridscope-tests unit/launch -v2");
    return 2;
}
