#include "app/session/program_files.h"

#include "app/session/files.h"
#include "gpu/model/format.h"
#include "gpu/source/program_text.h"

#include <QDir>
#include <QDirIterator>

namespace gridscope {

namespace {

class Parcel {
public:
    explicit Parcel(const protocol::RunProgram &request) : m_request(request) {}

    // Returns its contents, unless it is in the parcel already.
    std::optional<std::string> add(const QString &path)
    {
        const std::string place = QDir::cleanPath(QFileInfo(path).absoluteFilePath()).toStdString();
        if (std::ranges::count(files, place, &protocol::File::path) > 0)
            return {};
        if ((m_bytes += QFileInfo(path).size()) > limits::sentBytes)
            raise(Failure::Usage, "With {}, the files to send are over the limit of {}.", path.toStdString(),
                  formatBytes(limits::sentBytes));
        files.push_back({place, orRaise(readBytes(path)).toStdString()});
        return files.back().bytes;
    }

    void addWithHeaders(const QString &path)
    {
        for (const Include &include : includesOf(add(path).value_or(""))) {
            QStringList folders = include.isQuoted ? QStringList{QFileInfo(path).path()} : QStringList();
            for (const std::string &folder : m_request.includeFolders)
                folders << QString::fromStdString(folder);
            for (const QString &folder : folders)
                if (const QString header = QDir(folder).filePath(QString::fromStdString(include.name));
                    QFileInfo(header).isFile()) {
                    addWithHeaders(header);
                    break;
                }
        }
    }

    std::vector<protocol::File> files;

private:
    const protocol::RunProgram &m_request;
    uint64_t m_bytes = 0;
};

} // namespace

Result<std::vector<protocol::File>> filesToSend(const protocol::RunProgram &request, const QStringList &more)
{
    return capture([&] {
        Parcel parcel(request);
        for (const std::string &file : request.files)
            if (request.isBuilt)
                parcel.add(QString::fromStdString(file));
            else
                parcel.addWithHeaders(QString::fromStdString(file));
        for (const std::string &argument : request.arguments)
            if (const QString path = QString::fromStdString(argument); QFileInfo(path).isFile())
                parcel.add(path);
        for (const QString &path : more) {
            if (!QFileInfo(path).isDir())
                parcel.add(path);
            for (QDirIterator inside(path, QDir::Files, QDirIterator::Subdirectories); inside.hasNext();)
                parcel.add(inside.next());
        }
        return std::move(parcel.files);
    });
}

Result<void> saveReturnedFile(const protocol::File &file)
{
    return capture([&] {
        const QString path = QDir::cleanPath(QString::fromStdString(file.path));
        if (QDir::isAbsolutePath(path) || path.section('/', 0, 0) == "..")
            raise(Failure::Usage, "The worker sent a file for {}, which is outside the current folder.",
                  file.path);
        QDir().mkpath(QFileInfo(path).path());
        orRaise(saveText(file.bytes, path));
    });
}

} // namespace gridscope
