#pragma once

#include "gpu/capture/capture.h"

#include <QFile>

namespace gridscope {

// A program's capture on disk. It is mapped, so its data is not held in memory.
class CaptureFile {
public:
    static bool isOne(const QString &path);
    static Result<std::shared_ptr<const CaptureFile>> open(const QString &path);

    const recorded::Capture &contents() const { return m_capture; }

private:
    QFile m_file;
    recorded::Capture m_capture;
};

// Writes one as its records come, so that whatever ends the run leaves what came before. These raise
// Failure::Usage.
class CaptureOutput {
public:
    // An old file stays as it is until there is something to put in it.
    explicit CaptureOutput(const QString &path);
    CaptureOutput(const CaptureOutput &) = delete;
    CaptureOutput &operator=(const CaptureOutput &) = delete;
    ~CaptureOutput();

    void append(std::string_view records);
    void finish();

private:
    void write(std::string_view bytes);
    void require(bool succeeded) const;

    QFile m_file;
    uint64_t m_recordBytes = 0;
};

} // namespace gridscope
