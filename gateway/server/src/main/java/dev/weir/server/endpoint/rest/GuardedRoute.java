package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.apache.flink.runtime.rest.handler.router.RoutedRequest;
import org.apache.flink.runtime.rest.handler.util.HandlerUtils;
import org.apache.flink.runtime.rest.messages.ErrorResponseBody;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandlerAdapter;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpRequest;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponseStatus;

/** Checks a request and then hands it on, both off the event loop, since a login and Flink's handlers block. */
@ChannelHandler.Sharable
final class GuardedRoute extends ChannelInboundHandlerAdapter {
    private final Function<RoutedRequest<?>, ChannelInboundHandler> check;
    private final Executor workers;
    private final Map<String, String> headers;

    /** @param check gives the handler for a request that may pass, and else throws a {@code WeirException} */
    GuardedRoute(
            Function<RoutedRequest<?>, ChannelInboundHandler> check, Executor workers, Map<String, String> headers) {
        this.check = check;
        this.workers = workers;
        this.headers = headers;
    }

    @Override
    public void channelRead(ChannelHandlerContext channel, Object message) {
        if (!(message instanceof RoutedRequest<?> request)) {
            channel.fireChannelRead(message);
            return;
        }
        try {
            workers.execute(() -> serve(channel, request));
        } catch (RejectedExecutionException e) {
            refuse(
                    channel,
                    request,
                    new WeirException(ErrorCode.TOO_MANY_CONNECTIONS, "Weir is serving too many requests."));
        }
    }

    private void serve(ChannelHandlerContext channel, RoutedRequest<?> request) {
        ChannelInboundHandler handler;
        try {
            handler = check.apply(request);
        } catch (WeirException e) {
            refuse(channel, request, e);
            return;
        }
        try {
            handler.channelRead(channel, request);
        } catch (Exception e) {
            channel.fireExceptionCaught(e);
        }
    }

    private void refuse(ChannelHandlerContext channel, RoutedRequest<?> request, WeirException error) {
        refuse(channel, request.getRequest(), error, headers);
        request.release();
    }

    static void refuse(
            ChannelHandlerContext channel, HttpRequest request, WeirException error, Map<String, String> headers) {
        HttpResponseStatus status = switch (error.code()) {
            case NOT_AUTHENTICATED -> HttpResponseStatus.UNAUTHORIZED;
            case PERMISSION_DENIED -> HttpResponseStatus.FORBIDDEN;
            case UNDEFINED_OBJECT -> HttpResponseStatus.NOT_FOUND;
            default ->
                error.code().fault() == ErrorCode.Fault.USER
                        ? HttpResponseStatus.BAD_REQUEST
                        : HttpResponseStatus.SERVICE_UNAVAILABLE;
        };
        // No WWW-Authenticate: a browser would remember the password, and send it for any site.
        HandlerUtils.sendErrorResponse(
                channel, request, new ErrorResponseBody(new RestError(error).getMessage()), status, headers);
    }
}
