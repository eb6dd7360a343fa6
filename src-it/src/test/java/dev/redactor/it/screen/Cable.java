package dev.redactor.it.screen;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** A TCP link to a node that a test can unplug. */
final class Cable implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private boolean plugged = true;

    Cable(String nodeUrl) throws IOException {
        inBackground(() -> {
            while (true) {
                join(listener.accept(), URI.create(nodeUrl));
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    synchronized void plug(boolean in) throws IOException {
        plugged = in;
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        plug(false);
    }

    private synchronized void join(Socket browser, URI node) throws IOException {
        if (!plugged) {
            browser.close();
            return;
        }
        Socket server = new Socket(node.getHost(), node.getPort());
        sockets.addAll(List.of(browser, server));
        inBackground(() -> copy(browser, server));
        inBackground(() -> copy(server, browser));
    }

    private static long copy(Socket from, Socket to) throws IOException {
        try (to) {
            return from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    /** Each task ends with the exception of a closed socket. */
    private static void inBackground(Callable<Long> task) {
        Thread thread = new Thread(new FutureTask<>(task), "cable");
        thread.setDaemon(true);
        thread.start();
    }
}
