#pragma once

#include "gpu/model/trace.h"

#include "gpu/analysis/summary.h"
#include <QString>

// Reading and writing people's files. A file is replaced whole or not at all.
namespace gridscope {

Result<QByteArray> readBytes(const QString &path, qint64 limit = limits::traceBytes);

Result<Trace> loadTrace(const QString &path);
Result<void> saveTrace(const Trace &trace, const QString &path);
Result<void> saveCsv(const Trace &trace, const QString &path);
Result<void> savePerfetto(const Summary &summary, const QString &path);
Result<void> saveBytes(const QByteArray &bytes, const QString &path);

Result<void> saveText(const std::string &text, const QString &path);

} // namespace gridscope
