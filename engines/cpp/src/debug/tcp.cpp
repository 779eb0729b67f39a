#include "debug/tcp.h"

#if ESPALIER_LINK && !ESPALIER_SOCKETS

espalier::Owned<espalier::Connection> espalier::detail::make_tcp(std::uint16_t /*port*/) {
  return nullptr;
}

#elif ESPALIER_LINK

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <winsock2.h>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace espalier::detail {
namespace {

#ifdef _WIN32

using Socket = SOCKET;
using OptionLength = int;
using TransferLength = int;

bool open_socket(Socket& opened) {
  static WSADATA started;
  static const bool is_ready = WSAStartup(MAKEWORD(2, 2), &started) == 0;
  u_long on = 1;
  opened = is_ready ? socket(AF_INET, SOCK_STREAM, 0) : INVALID_SOCKET;
  return opened != INVALID_SOCKET && ioctlsocket(opened, FIONBIO, &on) == 0;
}
void close_socket(Socket socket) { closesocket(socket); }
bool would_block() { return WSAGetLastError() == WSAEWOULDBLOCK; }

bool has_dialled(Socket socket) {
  fd_set opened{1, {socket}};
  fd_set failed{1, {socket}};
  timeval at_once{};
  return select(0, nullptr, &opened, &failed, &at_once) != 0;
}

#else

using Socket = int;
using OptionLength = socklen_t;
using TransferLength = std::size_t;

bool open_socket(Socket& opened) {
  opened = socket(AF_INET, SOCK_STREAM, 0);
  return opened >= 0 && fcntl(opened, F_SETFL, O_NONBLOCK) == 0 &&
         fcntl(opened, F_SETFD, FD_CLOEXEC) == 0;
}
void close_socket(Socket socket) { close(socket); }
bool would_block() { return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR; }

bool has_dialled(Socket socket) {
  pollfd asked{socket, POLLOUT, 0};
  return poll(&asked, 1, 0) > 0;
}

#endif

// A write to an editor that has gone must not raise SIGPIPE, which would end the game.
#ifdef MSG_NOSIGNAL
constexpr int send_flags = MSG_NOSIGNAL;
#else
constexpr int send_flags = 0;
#endif

class Tcp final : public Connection {
public:
  explicit Tcp(std::uint16_t port) : port_(port) {}
  ~Tcp() override { close(); }

  void dial() override {
    close();
    state_ = State::Dialling;
    if (!open_socket(socket_)) return close();
    turn_on(IPPROTO_TCP, TCP_NODELAY);
#ifdef SO_NOSIGPIPE
    turn_on(SOL_SOCKET, SO_NOSIGPIPE);
#endif
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port_);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
        !would_block())
      close();
  }

  void close() override {
    if (std::exchange(state_, State::Closed) != State::Closed) close_socket(socket_);
  }

  State state() override {
    if (state_ != State::Dialling || !has_dialled(socket_)) return state_;
    int error = 0;
    OptionLength length = sizeof error;
    if (getsockopt(socket_, SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&error), &length) == 0 &&
        error == 0)
      state_ = State::Open;
    else close();
    return state_;
  }

  std::size_t send(Bytes bytes) override {
    if (state_ != State::Open || bytes.size == 0) return 0;
    return moved(::send(socket_, reinterpret_cast<const char*>(bytes.data),
                        static_cast<TransferLength>(bytes.size), send_flags));
  }

  std::size_t receive(std::uint8_t* into, std::size_t room) override {
    return state_ == State::Open ? moved(recv(socket_, reinterpret_cast<char*>(into),
                                              static_cast<TransferLength>(room), 0))
                                 : 0;
  }

private:
  void turn_on(int level, int option) const {
    const int on = 1;
    setsockopt(socket_, level, option, reinterpret_cast<const char*>(&on), sizeof on);
  }

  std::size_t moved(std::ptrdiff_t count) {
    if (count == 0 || (count < 0 && !would_block())) close();
    return count > 0 ? static_cast<std::size_t>(count) : 0;
  }

  std::uint16_t port_;
  State state_ = State::Closed;
  Socket socket_{};
};

}  // namespace

Owned<Connection> make_tcp(std::uint16_t port) { return make_owned<Tcp>(port); }

}  // namespace espalier::detail

#endif
