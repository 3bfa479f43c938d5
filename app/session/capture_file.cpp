#include "app/session/capture_file.h"

#include "gpu/model/format.h"

#include <QFileInfo>

namespace gridscope {

bool CaptureFile::isOne(const QString &path)
{
    QFile file(path);
    // Looking into a pipe would take its first bytes away.
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           recorded::isCaptureFile(file.read(16).toStdString());
}

Result<std::shared_ptr<const CaptureFile>> CaptureFile::open(const QString &path)
{
    return capture([&]() -> std::shared_ptr<const CaptureFile> {
        auto opened = std::make_shared<CaptureFile>();
        QFile &file = opened->m_file;
        file.setFileName(path);
        if (uint64_t(file.size()) > limits::captureBytes)
            raise(Failure::Usage, "{} is over the limit of {} bytes.", path.toStdString(),
                  grouped(limits::captureBytes));
        const uchar *bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
        if (!bytes)
            raise(Failure::Usage, "Cannot read {}: {}.", path.toStdString(),
                  file.errorString().toStdString());
        opened->m_capture =
            orRaise(recorded::Capture::ofFile({reinterpret_cast<const char *>(bytes), size_t(file.size())})
                        .map_error([&](const Error &error) {
                            return Error{error.kind, path.toStdString() + ": " + error.message};
                        }));
        return opened;
    });
}

CaptureOutput::CaptureOutput(const QString &path) : m_file(path)
{
    require(m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
}

CaptureOutput::~CaptureOutput()
{
    if (QFileInfo(m_file).isFile() && m_file.size() == 0)
        m_file.remove();
}

void CaptureOutput::require(bool succeeded) const
{
    if (!succeeded)
        raise(Failure::Usage, "Cannot write {}: {}.", m_file.fileName().toStdString(),
              m_file.error() ? m_file.errorString().toStdString() : say("the disk is full"));
}

void CaptureOutput::write(std::string_view bytes)
{
    require(m_file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes));
}

void CaptureOutput::append(std::string_view records)
{
    if (records.empty())
        return;
    if (m_recordBytes == 0) {
        m_file.resize(0);
        write(recorded::fileHeader(0));
    }
    write(records);
    m_recordBytes += records.size();
}

void CaptureOutput::finish()
{
    require(m_file.seek(0));
    write(recorded::fileHeader(m_recordBytes));
}

} // namespace gridscope
