#pragma once

#include "gpu/model/result.h"
#include "gpu/model/setup.h"

#include <QStringList>

namespace gridscope {

// Where a kernel's source is on this computer. Traces never hold this.
struct SourcePlace {
    QString path; // empty for source that has no file
    QStringList includeFolders;
};

bool isSourceFile(const QString &path); // by its suffix

// With plain line ends, and plain spaces for the odd ones that web pages leave outside strings.
std::string cleanSource(QString text);

Result<std::string> readSource(const QString &path);

// Fills in the source's local headers, and returns their paths. One that is not found is left to the
// compiler.
Result<QStringList> gatherIncludes(KernelSource &source, const SourcePlace &place);

// `FILE.cu:ENTRY` as its two parts.
std::pair<QString, std::string> splitEntry(const QString &pathAndEntry);
Result<KernelSource> loadKernel(const SourcePlace &place, const std::string &entry = {});

// `NAME` or `NAME=VALUE`, as -D takes them.
Result<std::vector<std::string>> readMacros(const QStringList &definitions);

} // namespace gridscope
