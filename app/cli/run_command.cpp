#include "app/cli/run_command.h"

#include "app/cli/program_report.h"
#include "app/cli/runner.h"
#include "app/cli/terminal.h"
#include "app/session/capture_file.h"
#include "app/session/files.h"
#include "app/session/program_files.h"
#include "gpu/capture/codec.h"
#include "gpu/source/punctuation.h"

#include <QDir>
#include <QEventLoop>

namespace gridscope::cli {

namespace {

std::vector<std::string> plainWords(const QStringList &words)
{
    std::vector<std::string> plain;
    for (const QString &word : words)
        plain.push_back(word.toStdString());
    return plain;
}

// For text that the compiler would refuse: UTF-16, or the odd spaces that web pages leave. Any other bytes
// are left to it, since they may be in strings.
std::optional<std::string> cleanedIfNeeded(const QString &file)
{
    const std::string clean = readSource(file).value_or("");
    const QByteArray own = readBytes(file, limits::sourceBytes).value_or("").replace("\r\n", "\n");
    return own.endsWith(clean.c_str()) || clean.find("\uFFFD") != clean.npos ? std::nullopt
                                                                             : std::optional(clean);
}

protocol::RunProgram requestFrom(const Options &options, const QStringList &programArguments)
{
    const QStringList files = options.positionals();
    if (files.empty())
        raise(Failure::Usage, "Name the program's source files, or the program: gridscope run main.cu");
    const auto isSource = [](const QString &file) {
        return QStringList{"cu", "cpp", "cc", "cxx", "c"}.contains(QFileInfo(file).suffix());
    };
    protocol::RunProgram request;
    request.isBuilt = !isSource(files[0]);
    for (const QString &file : files) {
        if (&file != files.data() && (request.isBuilt || !isSource(file)))
            raise(Failure::Usage,
                  "Did not expect “{}”. The program's own arguments go after --, and headers are found "
                  "by themselves.",
                  file.toStdString());
        if (QFile opened(file); !opened.open(QIODevice::ReadOnly))
            raise(Failure::Usage, "Cannot read {}: {}.", file.toStdString(),
                  opened.errorString().toStdString());
        if (const auto cleaned = request.isBuilt ? std::nullopt : cleanedIfNeeded(file))
            request.cleaned[request.files.size()] = *cleaned;
        request.files.push_back((file.startsWith('-') ? "./" + file : file).toStdString());
    }
    if (request.isBuilt && (options.has("I") || options.has("D")))
        raise(Failure::Usage, "-I and -D are for source files, and {} is built already.", request.files[0]);
    request.folder = QDir::currentPath().toStdString();
    request.includeFolders = plainWords(options.values("I"));
    request.macros = orRaise(readMacros(options.values("D")));
    request.arguments = plainWords(programArguments);
    request.timeoutSeconds = options.timeout(limits::defaultProgramSeconds, limits::programSeconds);
    request.checks = !options.has("no-checks");
    request.keepsData = options.has("o");
    return request;
}

// The compiler would only say that it does not know the token.
void explainPunctuation(const protocol::RunProgram &request, Finding &finding)
{
    for (const std::string &file : request.isBuilt ? std::vector<std::string>() : request.files)
        if (const std::string foreign = findForeignPunctuation(
                readBytes(QString::fromStdString(file)).value_or("").toStdString(), file);
            !foreign.empty() && finding.fix.empty())
            finding.fix = foreign;
}

// A program's run, from the request to its last record.
class Run {
public:
    Run(WorkerClient &worker, CaptureOutput *file, bool showsOutput)
        : m_worker(worker), m_file(file), m_showsOutput(showsOutput),
          m_terminal([this](const std::string &bytes) { m_worker.sendInput(bytes); })
    {
    }

    recorded::ProgramRun await(const protocol::RunProgram &request)
    {
        QObject::connect(
            &m_worker, &WorkerClient::programSaid, &m_loop, [this](const protocol::Message &message) {
                if (const Result<void> taken = m_error ? Result<void>() : capture([&] { take(message); });
                    !taken)
                    end(taken.error());
            });
        QObject::connect(&m_worker, &WorkerClient::finished, &m_loop,
                         [this](const auto &error) { end(error); });
        m_worker.request(request);
        m_loop.exec();
        m_terminal.hideProgress();
        // Without its worker, a run that had begun is still reported as far as it came.
        if (m_error && (m_error->kind == Failure::Usage || !m_hasBegun))
            throw RaisedError(*m_error);
        if (m_error)
            m_run.found.push_back({Severity::Error, m_error->message});
        else if (m_file)
            m_file->finish();
        return std::move(m_run);
    }

private:
    void end(const std::optional<Error> &error)
    {
        m_error = m_error ? m_error : error;
        m_loop.quit();
    }

    void take(const protocol::Message &message)
    {
        if (std::holds_alternative<protocol::InputWanted>(message))
            return m_terminal.wantInput();
        if (const auto *returned = std::get_if<protocol::File>(&message))
            return orRaise(saveReturnedFile(*returned));
        std::string kept;
        recorded::decodeAll(std::get<protocol::Records>(message).bytes, [&](const recorded::Record &record,
                                                                            auto bytes) {
            m_hasBegun |= std::holds_alternative<recorded::Begin>(record);
            if (m_run.add(record) && m_file)
                kept += bytes;
            if (const auto *progress = std::get_if<recorded::Progress>(&record))
                m_terminal.showProgress(progress->stage, progress->fraction);
            if (const auto *launched = std::get_if<recorded::Launched>(&record);
                launched && m_run.begin.device.isGpu())
                m_terminal.showProgress(fmt::format("Launch {}, {}", m_run.launches.size(), launched->kernel),
                                        -1);
            if (const auto *output = std::get_if<recorded::Output>(&record); output && m_showsOutput)
                m_terminal.print(output->stream == recorded::Output::Errors ? stderr : stdout, output->text);
        });
        if (m_file)
            m_file->append(kept);
    }

    WorkerClient &m_worker;
    CaptureOutput *m_file;
    bool m_showsOutput;
    Terminal m_terminal;
    QEventLoop m_loop;
    recorded::ProgramRun m_run;
    bool m_hasBegun = false;
    std::optional<Error> m_error;
};

} // namespace

int runProgram(Options &options, const QStringList &arguments)
{
    options.addPositionals("files",
                           "FILE.cu and more .cu, .cpp or .c files; or one program, built beforehand.",
                           "files… [-- arguments…]");
    options.add(
        {{"I", "Look for headers in this folder too.", "folder"},
         {"D", "Define a macro.", "name[=value]"},
         Options::deviceOption(),
         {"timeout", "Stop the program after this long; 600 by default.", "seconds"},
         {"no-checks", "Report only what would stop the program on a GPU."},
         {"send", "A file or folder that the program reads, for a worker elsewhere.", "path"},
         {"json", "Print JSON, with the program's output in it."},
         {{"o", "output"}, "Save the capture, whose launches report, render and export can open.", "file"}});
    const qsizetype split = arguments.indexOf("--");
    options.parse(arguments.mid(0, split));
    protocol::RunProgram request = requestFrom(options, split < 0 ? QStringList() : arguments.mid(split + 1));
    std::optional<CaptureOutput> file;
    if (request.keepsData)
        file.emplace(options.outputPath({"gstrace"}));

    Runner runner(options.value("worker"));
    request.device = runner.chooseDevice(options.device());
    if (!runner.worker().isBesideUs())
        request.sent = orRaise(filesToSend(request, options.values("send")));
    recorded::ProgramRun run =
        Run(runner.worker(), file ? &*file : nullptr, !options.has("json")).await(request);
    for (Finding &finding : run.found)
        if (finding.kind == FindingKind::Compile && finding.severity == Severity::Error)
            explainPunctuation(request, finding);
    if (options.has("json"))
        printProgramJson(run);
    else
        fmt::print(stderr, "{}{}", compilerStyle(run.findings()), endingText(run));
    return run.hasSucceeded() ? 0 : 1;
}

} // namespace gridscope::cli
