#pragma once

#include <QJsonValue>
#include <QStringList>

namespace gridscope {

// A finished run of the real program, with no display and no environment to speak of.
struct Command {
    explicit Command(const QStringList &arguments, const QString &folder = {}, const QByteArray &input = {});
    // Splits at spaces, and keeps what double quotes enclose together.
    static Command of(const QString &line, const QStringList &more = {});

    // Into its JSON: "launch/grid/0".
    QJsonValue operator[](const QString &path) const;

    int status = -1;
    QString output;
    QString messages;
};

bool hasToolkit();
bool hasNvcc();
bool hasGpu();
QString gridscopePath();

} // namespace gridscope
