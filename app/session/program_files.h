#pragma once

#include "gpu/io/protocol.h"

#include <QStringList>

// What a program needs from this computer when its worker is elsewhere, and what it leaves here.
namespace gridscope {

// Its sources and their headers, the files that its arguments name, and `more`, which may be folders.
Result<std::vector<protocol::File>> filesToSend(const protocol::RunProgram &request, const QStringList &more);

// Under the current folder, and nowhere else.
Result<void> saveReturnedFile(const protocol::File &file);

} // namespace gridscope
