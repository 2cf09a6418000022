// An ICPC output validator that leaves the decision to an interactor, a checker, or both in turn.
//
// Usage: adapter FOLDER TALK CHECK INPUT ANSWER FEEDBACK_FOLDER WORTH FULL [ARGUMENT...]
//
//   FOLDER        holds the programs `interactor` and `checker`
//   TALK, CHECK   are their protocols: testlib, lemon, icpc, or none if there is no such program
//   WORTH         is the score of a right output, or none if cases are only passed or failed
//   FULL          is what the program itself calls a full score
//   ARGUMENT      goes to the checker, or else to the interactor

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using std::string;
using Words = std::vector<string>;

static const int ACCEPTED = 42, REJECTED = 43, FAILED = 1;

static string input, answer, feedback, full, message;

[[noreturn]] static void finish(int code) {
    std::remove((feedback + "output").c_str());
    if (!message.empty()) std::ofstream(feedback + "judgemessage.txt") << message << '\n';
    if (code == FAILED) std::cerr << message << '\n';
    std::exit(code);
}

[[noreturn]] static void fail(const string &cause) {
    message = cause + (message.empty() ? "" : ": " + message);
    finish(FAILED);
}

// The start of a file in the feedback folder, which is then removed.
static string take(const string &name) {
    string text(1 << 16, '\0');
    std::ifstream file(feedback + name, std::ios::binary);
    file.read(&text[0], text.size());
    text.resize(file.gcount());
    std::remove((feedback + name).c_str());
    return text.erase(text.find_last_not_of(" \t\r\n") + 1);
}

static void redirect(int stream, const string &path, int mode) {
    const int file = open(path.c_str(), mode, 0600);
    if (file < 0 || dup2(file, stream) < 0) _exit(127);
    close(file);
}

// Runs a program and returns its exit code. One that `talks` keeps the streams to the solution.
static int run(Words command, const Words &more, bool talks, const string &reads) {
    command.insert(command.end(), more.begin(), more.end());
    std::vector<char *> words;
    for (string &word : command) words.push_back(&word[0]);
    words.push_back(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        const int fresh = O_WRONLY | O_CREAT | O_TRUNC;
        redirect(2, feedback + "stderr", fresh);
        if (!talks) redirect(0, reads, O_RDONLY), redirect(1, feedback + "stdout", fresh);
        execv(words[0], words.data());
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) fail("cannot run " + command[0]);
    const string complained = take("stderr"), printed = take("stdout");
    message = complained.empty() ? printed : complained;
    const bool threw = complained.find("Traceback (most recent call last)") != string::npos;
    if (!WIFEXITED(status) || threw) fail("the program crashed");
    return WEXITSTATUS(status);
}

static double number(const string &text) {
    char *end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (end == text.c_str()) fail("the score is no number");
    return value;
}

static double share(double score, double whole) {
    if (!(score >= 0 && score <= whole)) fail("the score is out of range");
    return score / whole;
}

// The words come before the exit code, since `_pc(0)` exits with 0.
static double by_testlib(int code) {
    const string partly = "partially correct (";
    std::istringstream lines(message);
    for (string line; std::getline(lines, line);) {
        const auto says = [&](const string &words) { return (line + ' ').rfind(words + ' ', 0) == 0; };
        if (line.rfind(partly, 0) == 0) return share(number(line.substr(partly.size())), 100);
        if (says("points") && code == 7) {
            const double points = number(line.substr(6));
            return share(points, points <= 1 ? 1 : 100);
        }
        if (says("FAIL")) fail("the program reports its own failure");
        if (says("wrong answer") || says("wrong output format") || says("unexpected eof")) return 0;
        if (says("ok") || says("points")) break;
    }
    if (code == 1 || code == 2 || code == 4 || code == 8) return 0;
    if (code != 0) fail("the program ended with exit code " + std::to_string(code));
    return 1;
}

static double by_lemon(int code) {
    const string score = take("score.log"), said = take("message.log");
    if (!said.empty()) message = said;
    if (code != 0) fail("the program ended with exit code " + std::to_string(code));
    return share(number(score), number(full));
}

static double by_icpc(int code) {
    const string multiplier = take("score_multiplier.txt"), score = take("score.txt");
    const string said = take("judgemessage.txt");
    if (!said.empty()) message = said;
    if (code == REJECTED) return 0;
    if (code != ACCEPTED) fail("the program ended with exit code " + std::to_string(code));
    if (!multiplier.empty()) return share(number(multiplier), 1);
    return score.empty() || number(full) == 0 ? 1 : share(number(score), number(full));
}

// The part of the case that `program` gives, from 0 to 1.
static double decide(const string &program, const string &protocol, bool talks, const Words &more) {
    const string output = feedback + "output";
    if (protocol == "icpc") return by_icpc(run({program, input, answer, feedback}, more, talks, output));
    Words command = {program, input, output, answer};
    if (protocol == "testlib") return by_testlib(run(command, more, talks, output));
    command.insert(command.end(), {full, feedback + "score.log", feedback + "message.log"});
    return by_lemon(run(command, more, talks, output));
}

int main(int count, char **arguments) {
    if (count < 9) return FAILED;
    const string folder = arguments[1], talk = arguments[2], check = arguments[3], worth = arguments[7];
    input = arguments[4], answer = arguments[5], feedback = arguments[6], full = arguments[8];
    if (feedback.back() != '/') feedback += '/';
    const Words more(arguments + 9, arguments + count);
    // A solution that has ended must not take the interactor with it.
    signal(SIGPIPE, SIG_IGN);
    std::ios::sync_with_stdio(false);

    std::ofstream output(feedback + "output", std::ios::binary);
    if (talk == "none" && std::cin.peek() != EOF) output << std::cin.rdbuf();
    output.close();
    if (!output) fail("cannot store the output");

    double part = 1;
    if (talk != "none") part = decide(folder + "/interactor", talk, true, check == "none" ? more : Words());
    if (check != "none" && part == 1) part = decide(folder + "/checker", check, false, more);

    // A case that is worth nothing can only be passed or failed, and others may depend on it.
    if (part == 0 || (part < 1 && worth == "0")) finish(REJECTED);
    if (worth == "none" && part < 1) fail("the package has no scores, but the program gives a part of the points");
    if (worth != "none") {
        char score[64];
        std::snprintf(score, sizeof score, "%.12f", part * number(worth));
        std::ofstream(feedback + "score.txt") << (part == 1 ? worth : string(score)) << '\n';
    }
    finish(ACCEPTED);
}
